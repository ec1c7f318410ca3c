"""A USB stick, mounted only while it is in use, so that it can be pulled out at any other time."""

import json
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from companion.data.home import STICK_FOLDER
from companion.device.programs import run
from companion.errors import CompanionError
from companion.packs.file_names import DOCUMENTS
from companion.packs.manifest import MANIFEST

FILE_SYSTEMS = ("vfat", "exfat", "ntfs", "ext4")
SYSTEM_MOUNTS = ("/", "/boot", "/boot/firmware", "/home")
"""A Pi may itself start from a USB disk, which is no stick."""
LOOKS, LOOK_SECONDS = 20, 0.5
"""A stick is listed a moment before its file systems are known, and a slow one several seconds before."""
UNREADABLE = (
    "The USB stick cannot be read. Plug it in again, or try another: Companion reads FAT32, exFAT, NTFS "
    "and ext4."
)
NOT_OURS = (
    "The USB stick is formatted for Linux, and only its owner may use it. Use a FAT32 or exFAT stick, "
    f"or run `sudo install -d -m 777 {STICK_FOLDER}` at the top of this one."
)
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".tif", ".tiff", ".bmp")
FEWEST_PICTURES, MOST_PICTURES = 3, 400
"""A folder with fewer is no pack, and one with more is somebody's holiday."""


class NoStickError(CompanionError):
    pass


@dataclass(frozen=True, slots=True)
class Stick:
    """A USB stick that is mounted for as long as `mounted` lasts."""

    root: Path

    @classmethod
    @contextmanager
    def mounted(cls) -> Iterator["Stick"]:
        """When this ends without an error, all that was written is on the stick."""
        volume = _find_volume()
        ours = not volume["mountpoint"]
        if ours:
            _udisks("The USB stick cannot be opened", "mount", volume)
            volume = _find_volume()
        try:
            if not volume["mountpoint"]:
                raise NoStickError("The USB stick was pulled out.")
            yield cls(Path(volume["mountpoint"]))
        except BaseException as error:
            if ours:
                with suppress(CompanionError):
                    _udisks("", "unmount", volume)
            if volume["fstype"] == "ext4" and PermissionError in (type(error), type(error.__context__)):
                raise CompanionError(NOT_OURS) from error
            if isinstance(error, OSError):
                raise CompanionError(f"The USB stick failed: {str(error.strerror).lower()}.") from error
            raise
        if ours:
            _udisks("The USB stick could not be closed, and may not hold everything", "unmount", volume)
        else:
            run("The USB stick could not be written", "sync", "--file-system", volume["mountpoint"])

    @property
    def folder(self) -> Path:
        """Where we save."""
        (self.root / STICK_FOLDER).mkdir(exist_ok=True)
        return self.root / STICK_FOLDER

    def packs(self) -> list[Path]:
        """Pack files, scans and folders of pictures, at the top of the stick or where we save."""
        places = self.root, self.root / STICK_FOLDER, self.root / STICK_FOLDER / "packs"
        found = (path for place in places for path in place.glob("[!.$]*") if _could_be_a_pack(path))
        return sorted(found, key=lambda path: path.name.casefold())


def is_plugged_in() -> bool:
    """Whether or not it can be read."""
    try:
        _volumes()
    except NoStickError:
        return False
    return True


def _could_be_a_pack(path: Path) -> bool:
    try:
        if path.is_dir():
            files = chain(path.glob("[!.]*"), () if path.name == STICK_FOLDER else path.glob("[!.]*/[!.]*"))
            endings = [each.suffix.lower() for each in islice(files, 10 * MOST_PICTURES)]
            scans, pictures = (
                sum(map(DOCUMENTS.__contains__, endings)),
                sum(map(PICTURE_SUFFIXES.__contains__, endings)),
            )
            return (
                bool(scans and path.parts[-2:] != (STICK_FOLDER, "print"))
                or FEWEST_PICTURES <= pictures <= MOST_PICTURES
            )
        if path.suffix.lower() != ".zip":
            return path.suffix.lower() in DOCUMENTS
        with zipfile.ZipFile(path) as archive:
            return any(Path(name).name == MANIFEST for name in archive.namelist())
    except zipfile.BadZipFile:
        # Listed, so that choosing it says what is wrong.
        return True
    except OSError:
        return False


def _udisks(failure: str, verb: str, volume: dict[str, Any]) -> None:
    run(failure, "udisksctl", verb, "--no-user-interaction", "--block-device", volume["path"])


def _find_volume() -> dict[str, Any]:
    """The largest that we can read, as a stick formatted on a Mac starts with a small hidden partition."""
    for _ in range(LOOKS):
        if (volumes := _volumes())[0]["fstype"]:
            break
        time.sleep(LOOK_SECONDS)
    for volume in volumes:
        if volume["fstype"] in FILE_SYSTEMS:
            return volume
    raise CompanionError(UNREADABLE)


def _volumes() -> list[dict[str, Any]]:
    """The partitions of every stick, or the whole of one that has none. The largest comes first."""
    columns = "NAME,PATH,TRAN,FSTYPE,SIZE,MOUNTPOINT"
    try:
        listing = run("USB sticks cannot be looked for", "lsblk", "--json", "--bytes", "--output", columns)
    except CompanionError as error:
        raise NoStickError(str(error)) from error
    volumes: list[dict[str, Any]] = []
    for disk in json.loads(listing or "{}").get("blockdevices", ()):
        parts = [disk, *disk.get("children", ())]
        # An empty card reader is a disk of no size.
        if (
            disk["tran"] == "usb"
            and disk["size"]
            and all(p["mountpoint"] not in SYSTEM_MOUNTS for p in parts)
        ):
            volumes += parts[1:] or parts
    if not volumes:
        raise NoStickError("No USB stick is plugged in.")
    return sorted(volumes, key=lambda volume: -int(volume["size"]))
