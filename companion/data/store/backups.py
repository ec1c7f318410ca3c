"""Copies of the database, and erasing what has been deleted from it and from them."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from companion.data.home import Home
from companion.data.store.database import DamagedGame, StoreError, cause_of
from companion.data.store.games import Store
from companion.data.store.ledger import write_ledger
from companion.data.store.memory import ERASURES
from disk import locked, remove_drafts, replacing, sync

KEPT = 5
"""Enough to reach back past damage that went unnoticed for an evening."""


def numbered(folder: Path, pattern: str) -> list[Path]:
    """What matches, the newest first. Files are numbered, because a Pi's clock cannot be trusted."""
    paths = (path for path in folder.glob(pattern) if _number(path).isdecimal())
    return sorted(paths, key=lambda path: int(_number(path)), reverse=True)


def backups(home: Home) -> list[Path]:
    return numbered(home.backups, "games-*.sqlite")


def back_up(home: Home) -> None:
    """Check the database, copy it, and only then drop the oldest copy. Safe on any thread.

    If anything has been deleted since the last time, every trace of it goes, the older copies included.
    """
    try:
        with locked(home.backups), closing(Store(home.rules, home.database, thorough=True)) as store:
            remove_drafts(home.backups)
            receipt, older = _receipt(home, store), backups(home)
            _copy(home, store)
            if store.damage:
                # The older backups may be all that can mend those games.
                raise DamagedGame(store.damage)
            if receipt:
                _erase(home, store, older, receipt)
            for old in backups(home)[KEPT:]:
                old.unlink()
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{home.database} could not be backed up: {cause_of(error)}.") from error


def erasure_is_due(home: Home, store: Store) -> bool:
    return _receipt(home, store) is not None


def _receipt(home: Home, store: Store) -> Path | None:
    """The empty file that will show the store's last erasure to be done, if it is not there yet."""
    anything, names = store.recall(ERASURES, ["", ""])
    path = home.backups / f"erased-{anything}-{names}"
    return path if anything and not path.exists() else None


def _erase(home: Home, store: Store, older: list[Path], receipt: Path) -> None:
    receipts, names = list(home.backups.glob("erased-*")), receipt.name.rpartition("-")[2]
    if names and not any(each.name.endswith(names) for each in receipts):
        shutil.rmtree(home.speech, ignore_errors=True)
    for path in older:
        path.unlink()
    for folder in numbered(home.root, "damaged-*"):
        shutil.rmtree(folder)
    store.database.purge()
    write_ledger(home.database, store.ledger())
    # A second copy stands in for the older ones, should the first be damaged.
    _copy(home, store)
    receipt.touch()
    for path in receipts:
        path.unlink()
    with suppress(OSError):
        sync(home.backups)


def _copy(home: Home, store: Store) -> None:
    number = 1 + max((int(_number(path)) for path in backups(home)), default=0)
    with replacing(home.backups / f"games-{number:06}.sqlite") as draft:
        store.database.copy_to(draft)


def _number(path: Path) -> str:
    return path.stem.rpartition("-")[2]
