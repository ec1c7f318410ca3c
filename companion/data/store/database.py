"""The SQLite file: opening it safely, and turning its failures into sentences."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from companion.data.store.schema import VERSION, add_tables, migrate
from companion.errors import CompanionError

BUSY_SECONDS = 2.0
"""How long the screen may wait for another program's lock."""
SCRATCH_KB = 48_000
"""A database with no file of its own is held in memory up to this size: some 5,000 games."""


class StoreError(CompanionError):
    cause = ""
    """Why it failed, without what failed, where the disk or SQLite has said."""


class NotSaved(StoreError):
    """Nothing was written, and the same write may be tried again."""


class DamagedStore(StoreError):
    @classmethod
    def lacking(cls, path: Path, lack: str) -> "DamagedStore":
        return cls(
            f"{path} {'has gone back to an earlier state' if path.exists() else 'is missing'}: {lack}."
        )


class DamagedGame(DamagedStore):
    """The file is sound, and so are all its games but these."""

    def __init__(self, damage: Mapping[int, str]) -> None:
        self.damage = dict(sorted(damage.items()))
        super().__init__("\n".join(f"Game {game} is damaged. {cause}" for game, cause in self.damage.items()))


class NewerStore(StoreError):
    doubtful = False
    """Its tables are ones that we know, so it may be only the version's number that is damaged."""

    @classmethod
    def of(cls, path: Path, version: int) -> "NewerStore":
        return cls(
            f"{path} is from a newer Companion (format {version}; this one reads {VERSION}). "
            "Upgrade to open it; nothing in it has been changed."
        )


class Database:
    """The SQLite file of a store.

    One connection, made again after a failed write. With no path, nothing outlives it.
    """

    def __init__(self, path: Path | None, *, checked: bool = False) -> None:
        self.path = path
        self._writable = path is None
        self._connection = _migrated(scratch()) if path is None else self._open_to_read(path, checked)

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._explaining(StoreError, "The games could not be read"):
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """Reads that all see the same moment, whoever else is writing."""
        with self._explaining(StoreError, "The games could not be read"), self._connection:
            self._connection.execute("BEGIN")
            yield self._connection

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Commit everything or nothing. Raises NotSaved."""
        with self._explaining(NotSaved, "That was not saved"):
            self._open_for_writing()
            try:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE")
                    yield self._connection
            except sqlite3.Error:
                self._writable = self.path is None
                raise

    def checkpoint(self) -> None:
        """Migrate the file, and move all that is in the log into it. If that fails, nothing has changed."""
        if self.path is not None and self.path.exists():
            with suppress(sqlite3.Error, OSError):
                self._open_for_writing()
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def purge(self) -> None:
        """Write the file afresh and empty its log, so that neither holds anything that has been removed."""
        with self._explaining(StoreError, "What was deleted is not yet erased"):
            self._open_for_writing()
            self._connection.execute("VACUUM")
            [(busy, _, _)] = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if busy:
                raise OSError(0, CAUSES[sqlite3.SQLITE_BUSY])

    def copy_to(self, path: Path) -> None:
        """As one file, with no log and no free pages. Raises sqlite3.Error."""
        self._connection.execute("VACUUM INTO ?", (path.resolve().as_uri(),))

    def copy_from(self, other: "Database") -> None:
        with other.snapshot() as source:
            source.backup(self._connection)

    def close(self) -> None:
        self._connection.close()

    def _open_for_writing(self) -> None:
        if not self._writable and self.path is not None:
            connection = _open_to_write(self.path)
            self._connection.close()
            self._connection, self._writable = connection, True

    def _open_to_read(self, path: Path, checked: bool) -> sqlite3.Connection:
        """Look without touching, so that a newer, older or damaged file stays exactly as it is."""
        # SQLite's plain error, from statements as plain as these, means a damaged header or schema.
        with self._explaining(StoreError, "The games could not be read", sqlite3.SQLITE_ERROR):
            if not path.is_file() or not path.stat().st_size:
                return _migrated(scratch())
            connection = read_only(path)
            try:
                version = _known_version(connection, path)
                if checked and connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                    raise DamagedStore(f"{path} is damaged.")
            except BaseException:
                connection.close()
                raise
            if version == VERSION:
                return connection
            with closing(connection):
                connection.backup(copy := scratch())
            return _migrated(copy)

    @contextmanager
    def _explaining(self, kind: type[StoreError], what: str, *damage: int) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._failure(kind, what, error) from error
        except (UnicodeDecodeError, MemoryError) as error:
            # A damaged name in one of SQLite's own messages, or a damaged length.
            raise DamagedStore(f"{self.path} is damaged.") from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (*DAMAGE, *damage) or (code == sqlite3.SQLITE_READONLY and self._may_write()):
                raise DamagedStore(f"{self.path} is damaged.") from error
            raise self._failure(kind, what, error) from error

    def _failure(self, kind: type[StoreError], what: str, error: OSError | sqlite3.Error) -> StoreError:
        cause = f"{cause_of(error)} ({self.path})"
        failure = kind(f"{what}: {cause}.")
        failure.cause = cause
        return failure

    def _may_write(self) -> bool:
        """If so, what makes SQLite call the file read-only is a byte in its header."""
        places = [self.path.parent, *self.path.parent.glob(f"{self.path.name}*")] if self.path else []
        return all(os.access(place, os.W_OK, effective_ids=True) for place in places)


DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_TOOBIG, sqlite3.SQLITE_CONSTRAINT
CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the disk is read-only",
    sqlite3.SQLITE_CANTOPEN: "the disk is full or read-only",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program is using the games",
}


def cause_of(error: OSError | sqlite3.Error) -> str:
    if isinstance(error, OSError):
        return (error.strerror or "the disk failed").lower()
    return CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))


def read_only(path: Path) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode=ro"
    connection = _connect(address)
    try:
        _version(connection)
    except sqlite3.OperationalError:
        # A full or read-only disk has no room for WAL's shared index. With no log, the file is complete;
        # with one, an exclusive lock lets SQLite keep the index in memory.
        connection.close()
        log = Path(f"{path}-wal")
        if log.exists() and log.stat().st_size:
            connection = _connect(f"{address}&vfs=unix-none")
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        else:
            connection = _connect(f"{address}&immutable=1")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def scratch() -> sqlite3.Connection:
    """What does not fit in memory goes to a temporary file that has no name."""
    connection = _connect("")
    connection.execute(f"PRAGMA cache_size = -{SCRATCH_KB}")
    return connection


def _connect(place: Path | str) -> sqlite3.Connection:
    address = place.resolve().as_uri() if isinstance(place, Path) else place
    connection = sqlite3.connect(address, uri=True, isolation_level=None, timeout=BUSY_SECONDS)
    # A damaged letter must fail its own row's seal, and not the whole query.
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def _known_version(connection: sqlite3.Connection, path: Path) -> int:
    version, shape = _version(connection), _shape(connection)
    if version > VERSION:
        newer = NewerStore.of(path, version)
        newer.doubtful = any(shape == _shape_at(known) for known in range(VERSION + 1))
        raise newer
    if version < 0 or shape != _shape_at(version):
        raise DamagedStore(f"{path} is damaged.")
    return version


def _shape(connection: sqlite3.Connection) -> list[Any]:
    query = """SELECT place.name, field.* FROM sqlite_master AS place, pragma_table_info(place.name) AS field
        WHERE place.name IN ('games', 'edits', 'seats', 'players', 'memory', 'sqlite_sequence')
        ORDER BY 1, 2"""
    return connection.execute(query).fetchall()


@cache
def _shape_at(version: int) -> list[Any]:
    with closing(scratch()) as connection:
        add_tables(connection, 0, version)
        return _shape(connection)


def _version(connection: sqlite3.Connection) -> int:
    with closing(connection.execute("PRAGMA user_version")) as cursor:
        return int(cursor.fetchone()[0])


def _open_to_write(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = _connect(path)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        # NORMAL can lose the last moves when the plug is pulled.
        connection.execute("PRAGMA synchronous = FULL")
        return _migrated(connection)
    except sqlite3.Error:
        connection.close()
        raise


def _migrated(connection: sqlite3.Connection) -> sqlite3.Connection:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if (version := _version(connection)) < VERSION:
            migrate(connection, version)
    return connection
