"""The backups on a stick: each has a folder, which only the Companion that wrote it ever changes.

A Companion knows its own by their names, which are new each time. So even two that began as copies of one
memory card never write over each other.
"""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from companion.data.home import STICK_FOLDER, Home
from companion.data.store.backups import backups
from companion.errors import CompanionError
from disk import write_whole

BACKUPS = Path(STICK_FOLDER, "backups")
SHARED = Path(STICK_FOLDER, "backup")
"""Where the release before this one merged the backups of every Companion."""
UNFINISHED = ".unfinished"
NAMES = "????-??-??-??????-*"


def new_folder(home: Home, place: Path) -> Home:
    """Its name ends in UNFINISHED, until all is in it."""
    name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(4)}"
    folder = home.at(place / BACKUPS / f"{name}{UNFINISHED}")
    # A card that can no longer be written to is the one that most needs a backup.
    with suppress(OSError):
        home.backups.mkdir(parents=True, exist_ok=True)
        write_whole(receipt(home, folder), b"")
    folder.backups.mkdir(parents=True)
    return folder


def receipt(home: Home, folder: Home) -> Path:
    """An empty file in the data folder, which shows that this Companion wrote that backup."""
    return home.backups / f"wrote-{folder.root.stem}"


def is_unfinished(folder: Home) -> bool:
    return folder.root.suffix == UNFINISHED


def folders_in(parent: Path, home: Home) -> list[Home]:
    """The newest first, as far as the clocks can be trusted."""
    return [home.at(path) for path in sorted(parent.glob(NAMES), reverse=True) if path.is_dir()]


def find_backups(place: Path, home: Home) -> list[Home]:
    """From the top of the stick, or from any folder on the way down. A data folder will do too."""
    for top in (place / STICK_FOLDER, place):
        if found := folders_in(top / BACKUPS.name, home) + _if_used(home.at(top / SHARED.name)):
            return found
    if found := folders_in(place, home) or _if_used(home.at(place)):
        return found
    raise CompanionError(f"There is no backup in {place}: it has no folder {BACKUPS}.")


def _if_used(home: Home) -> list[Home]:
    used = (
        home.root.match(NAMES)
        or home.database.is_file()
        or backups(home)
        or any(home.packs.glob("*/pack.json"))
    )
    return [home] if used else []
