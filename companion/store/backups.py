"""Copies of the database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from companion.home import Home
from companion.store.database import DamagedGame, DamagedStore, StoreError, cause_of
from companion.store.games import Store
from disk import locked, remove_drafts, replacing

KEPT = 5
"""Enough to reach back past damage that went unnoticed for an evening."""


def numbered(folder: Path, pattern: str) -> list[Path]:
    """What matches, the newest first. Files are numbered, because a Pi's clock cannot be trusted."""
    paths = (path for path in folder.glob(pattern) if _number(path).isdecimal())
    return sorted(paths, key=lambda path: int(_number(path)), reverse=True)


def backups(home: Home) -> list[Path]:
    return numbered(home.backups, "games-*.sqlite")


def back_up(home: Home) -> Path:
    """Copy the database, check the copy, and only then drop the oldest. Safe on any thread."""
    try:
        with locked(home.backups):
            remove_drafts(home.backups)
            number = 1 + max((int(_number(path)) for path in backups(home)), default=0)
            target = home.backups / f"games-{number:06}.sqlite"
            with replacing(target) as draft, closing(Store(home.database)) as store:
                store.copy_to(draft)
                try:
                    with closing(Store(draft, thorough=True)) as copy:
                        damage = copy.damage
                except DamagedStore as error:
                    raise DamagedStore(f"{home.database} is damaged.") from error
            if damage:
                # The older backups may be all that can mend those games.
                raise DamagedGame(damage)
            for old in backups(home)[KEPT:]:
                old.unlink()
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{home.database} could not be backed up: {cause_of(error)}.") from error
    return target


def _number(path: Path) -> str:
    return path.stem.rpartition("-")[2]
