"""Lists the pictures in a folder of faces, by the name of each face."""

import unicodedata
from pathlib import Path

from vision.errors import VisionError
from vision.pictures import is_system_file


def faces_in(folder: Path) -> dict[str, list[Path]]:
    """Each picture is a face named by its stem, and a subfolder holds several faces of one name."""
    faces: dict[str, list[Path]] = {}
    for entry in _listing(folder):
        if entry.is_dir():
            name, pictures = entry.name, [path for path in _listing(entry) if not path.is_dir()]
        else:
            name, pictures = entry.stem, [entry]
        if pictures:
            # A Mac stores an accent apart from its letter, and names must compare equal to typed ones.
            faces.setdefault(unicodedata.normalize("NFC", name), []).extend(pictures)
    if not faces:
        raise VisionError(f"{folder} holds no pictures of faces.")
    return faces


def _listing(folder: Path) -> list[Path]:
    try:
        return sorted(entry for entry in folder.iterdir() if not is_system_file(entry))
    except OSError as error:
        raise VisionError(f"{folder} cannot be read as a folder of faces: {error.strerror}.") from error
