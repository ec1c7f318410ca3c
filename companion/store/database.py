"""The SQLite file: opening it safely, and turning its failures into sentences."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.store.schema import MIGRATIONS, VERSION

CHECKED_BYTES = 16_000_000
"""A larger file (over 1,000 games) would slow the start; damage in it shows when it is read or backed up."""
BUSY_SECONDS = 2.0
"""How long the screen may wait for another program's lock."""


class StoreError(CompanionError):
    pass


class NotSaved(StoreError):
    """Nothing was written, and the same write may be tried again."""


class DamagedStore(StoreError):
    pass


class NewerStore(StoreError):
    pass


class Database:
    """One connection, made again after a failed write. With no path it lives in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._writable = path is None
        self._connection = _in_memory() if path is None else self._open_to_read(path)

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._explaining(StoreError, "The games could not be read"):
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Commit everything or nothing. Raises NotSaved."""
        with self._explaining(NotSaved, "That was not saved"):
            if not self._writable and self.path is not None:
                connection = _open_to_write(self.path)
                self._connection.close()
                self._connection, self._writable = connection, True
            try:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE")
                    yield self._connection
            except sqlite3.Error:
                self._writable = self.path is None
                raise

    def close(self) -> None:
        self._connection.close()

    def _open_to_read(self, path: Path) -> sqlite3.Connection:
        """Look without touching, so that a newer or damaged file stays exactly as it is."""
        with self._explaining(StoreError, "The games could not be read"):
            if not path.is_file() or not path.stat().st_size:
                return _in_memory()
            connection = read_only(path)
            try:
                version = _version(connection)
                if version > VERSION:
                    raise NewerStore(
                        f"{path} is from a newer Companion (format {version}; this one reads {VERSION}). "
                        "Upgrade to open it; nothing in it has been changed."
                    )
                if path.stat().st_size < CHECKED_BYTES and not is_sound(connection):
                    raise DamagedStore(f"{path} is damaged.")
            except (StoreError, sqlite3.Error):
                connection.close()
                raise
            if version == VERSION:
                return connection
            connection.close()
            return _open_to_write(path) if version else _in_memory()

    @contextmanager
    def _explaining(self, kind: type[StoreError], what: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise kind(f"{what}: {(error.strerror or 'the disk failed').lower()} ({self.path}).") from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise DamagedStore(f"{self.path} is damaged.") from error
            raise kind(f"{what}: {CAUSES.get(code, str(error))} ({self.path}).") from error


CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the disk is read-only",
    sqlite3.SQLITE_CANTOPEN: "the disk is full or read-only",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program is using the games",
}


def read_only(path: Path) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode=ro"
    connection = sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS)
    try:
        _version(connection)
    except sqlite3.OperationalError:
        # A full or read-only disk has no room for WAL's shared index. With no log, the file is complete;
        # with one, an exclusive lock lets SQLite keep the index in memory.
        connection.close()
        log = Path(f"{path}-wal")
        if log.exists() and log.stat().st_size:
            connection = sqlite3.connect(f"{address}&vfs=unix-none", uri=True)
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        else:
            connection = sqlite3.connect(f"{address}&immutable=1", uri=True)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def is_sound(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def _version(connection: sqlite3.Connection) -> int:
    with closing(connection.execute("PRAGMA user_version")) as cursor:
        return int(cursor.fetchone()[0])


def _in_memory() -> sqlite3.Connection:
    return _migrated(sqlite3.connect(":memory:", isolation_level=None))


def _open_to_write(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        # NORMAL can lose the last moves when the plug is pulled.
        connection.execute("PRAGMA synchronous = FULL")
        return _migrated(connection)
    except sqlite3.Error:
        connection.close()
        raise


def _migrated(connection: sqlite3.Connection) -> sqlite3.Connection:
    for version in range(_version(connection), VERSION):
        connection.executescript(f"BEGIN; {MIGRATIONS[version]} PRAGMA user_version = {version + 1}; COMMIT;")
    return connection
