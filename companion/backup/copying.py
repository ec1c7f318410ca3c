"""Saves and restores a backup. Either only adds to what is there, and can be run again after a failure."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from companion.backup.games import restore_games, save_games
from companion.backup.packs import copy_packs
from companion.backup.set_up import restore_set_up, save_set_up
from companion.device.stick import FOLDER
from companion.errors import CompanionError
from companion.home import Home
from companion.leftovers import remove_leftovers
from companion.rules.words import counted, listed
from companion.store.backups import backups
from companion.store.recovery import readable_games
from disk import locked

BACKUP = Path(FOLDER, "backup")


@dataclass(frozen=True, slots=True)
class Copied:
    summary: str
    set_up: list[str]
    """Which of SETTINGS and TABLE were written."""
    problems: list[str]
    """A sentence for each thing that could not be copied whole."""

    @property
    def lines(self) -> list[str]:
        return [self.summary, *self.problems]


def save_backup(home: Home, place: Path) -> Copied:
    """`place` is the top of a stick, or any folder."""
    backup = Home(place / BACKUP)
    problems: list[str] = []
    with _explaining(place), locked(backup.root):
        remove_leftovers(backup)
        # Both sides are read before anything is written, as either may be from a newer Companion.
        ours, theirs = readable_games(home), readable_games(backup)
        packs = copy_packs(home, backup, problems, later=True)
        games = save_games(ours, theirs, backup, packs.names, problems)
        set_up = save_set_up(home, backup, problems)
    things = [counted(games, "game"), counted(len(packs.names), "pack"), *set_up]
    return Copied(f"{listed(things)} are in {BACKUP}.", set_up, problems)


def restore_backup(home: Home, place: Path) -> Copied:
    """Close the store first."""
    problems: list[str] = []
    with _explaining(place):
        backup = find_backup(place)
        theirs = readable_games(backup)
        # Our own games too may be from a newer Companion, beside which nothing is written.
        readable_games(home)
        packs = copy_packs(backup, home, problems, later=False)
        games = restore_games(theirs, home, packs.names, problems)
        set_up = restore_set_up(backup, home, problems)
    things = [counted(count, noun) for count, noun in ((games, "game"), (packs.changed, "pack")) if count]
    summary = f"Restored {listed(things + set_up)}." if things or set_up else "Nothing was missing here."
    return Copied(summary, set_up, problems)


def find_backup(place: Path) -> Home:
    """From the top of the stick, or from any folder on the way down. A data folder will do too."""
    for root in (place / BACKUP, place / BACKUP.name, place):
        if (home := Home(root)).database.is_file() or backups(home) or any(home.packs.glob("*/pack.json")):
            return home
    if (place / BACKUP).is_dir():
        return Home(place / BACKUP)
    raise CompanionError(f"There is no backup in {place}: it has no folder {BACKUP}.")


@contextmanager
def _explaining(place: Path) -> Iterator[None]:
    try:
        if not place.is_dir():
            raise CompanionError(f"{place} is not a folder.")
        yield
    except OSError as error:
        raise CompanionError(f"{error.filename or place} failed: {str(error.strerror).lower()}.") from error
