"""A picture's file is named after its content, so that its name also tells whether it is whole."""

import hashlib
import re
from functools import lru_cache
from pathlib import Path

OUR_FILE = re.compile(r"[\w-]+\.([0-9a-f]{12})\.(jpg|png)")
DEVICES = re.compile(r"^(con|prn|aux|nul|com\d|lpt\d)(?=$|\.)", re.IGNORECASE)
"""Names that Windows, and so FAT, keeps for devices."""


def portable(name: str) -> str:
    """A name for a file or a folder that can be copied to any stick."""
    return DEVICES.sub(r"\1_", name)


def file_name(face: str, content: bytes) -> str:
    ending = "png" if content.startswith(b"\x89PNG") else "jpg"
    return portable(f"{face}.{_digest(content)}.{ending}")


def is_whole(path: Path) -> bool:
    try:
        status = path.stat()
        return _is_whole(path, (status.st_ino, status.st_size, status.st_ctime_ns))
    except OSError:
        return False


@lru_cache(maxsize=4096)
def _is_whole(path: Path, _version: object) -> bool:
    if named := OUR_FILE.fullmatch(path.name):
        return _digest(path.read_bytes()) == named[1]
    # A pack that was put in the data folder by hand has names of its own.
    from vision.errors import VisionError
    from vision.pictures import load_reduced

    try:
        load_reduced(path, 64)
    except VisionError:
        return False
    return True


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
