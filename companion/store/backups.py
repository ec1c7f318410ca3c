"""Copies of the database, and recovery from one."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from companion.home import Home
from companion.store.database import StoreError, is_sound, read_only
from disk import locked, remove_drafts, replacing

KEPT = 5
"""Enough to reach back past damage that went unnoticed for an evening."""


def backups(home: Home) -> list[Path]:
    """The newest first. They are numbered, because a Pi's clock cannot be trusted."""
    numbered = (path for path in home.backups.glob("games-*.sqlite") if _number(path).isdecimal())
    return sorted(numbered, key=lambda path: int(_number(path)), reverse=True)


def back_up(home: Home) -> Path:
    """Copy the database, check the copy, and only then drop the oldest. Safe on any thread."""
    try:
        with locked(home.backups):
            remove_drafts(home.backups)
            earlier = backups(home)
            target = home.backups / f"games-{int(_number(earlier[0])) + 1 if earlier else 1:06}.sqlite"
            with (
                replacing(target) as draft,
                closing(read_only(home.database)) as source,
                closing(sqlite3.connect(draft)) as copy,
            ):
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                if not is_sound(copy):
                    raise sqlite3.DatabaseError("it is damaged")
            for old in earlier[KEPT - 1 :]:
                old.unlink()
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{home.database} could not be backed up: {error}.") from error
    return target


def last_backup(home: Home) -> Path | None:
    """The newest backup that is itself whole."""
    for path in backups(home):
        try:
            with closing(read_only(path)) as connection:
                if is_sound(connection) and path.stat().st_size:
                    return path
        except sqlite3.Error:
            continue
    return None


def is_lost(home: Home) -> bool:
    """Whether the database has been emptied or removed although there are backups of it."""
    return bool(backups(home)) and not (home.database.is_file() and home.database.stat().st_size)


def set_aside(home: Home) -> Path:
    """Move the database and its log to a folder of their own, which is never deleted."""
    folder = next(path for number in count(1) if not (path := home.root / f"damaged-{number}").exists())
    try:
        folder.mkdir()
        # The log goes first: left behind, it would be replayed into the next database.
        for suffix in ("-wal", "-shm", ""):
            if (path := Path(f"{home.database}{suffix}")).exists():
                path.rename(folder / path.name)
    except OSError as error:
        raise StoreError(f"{home.database} could not be set aside: {error.strerror}.") from error
    return folder


def restore(home: Home, backup: Path) -> None:
    """Put a backup in the place of a database that has been set aside."""
    try:
        with replacing(home.database) as draft:
            shutil.copyfile(backup, draft)
    except OSError as error:
        raise StoreError(f"{backup} could not be restored: {error.strerror}.") from error


def _number(backup: Path) -> str:
    return backup.stem.removeprefix("games-")
