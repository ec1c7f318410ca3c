"""Replaces a file so that a kill, a full disk or a power cut leaves the old one or the new, never half."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFTS = ".companion-*.part*"
"""The last star takes in what SQLite puts beside a draft."""


def write_whole(path: Path, content: bytes) -> None:
    """Raises OSError."""
    if path.exists() and not path.is_file():
        # A pipe or a device is written to, not replaced.
        path.write_bytes(content)
        return
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Make a file or a folder under the name that this gives. Unless that raises, it then becomes `path`."""
    target = Path(os.path.realpath(path))
    draft = _draft_beside(target)
    try:
        yield draft
        # There may be no earlier file, and a FAT stick has no permissions.
        with suppress(OSError):
            shutil.copymode(target, draft)
        sync(draft)
        draft.replace(target)
    except BaseException:
        _remove(draft)
        raise
    # Not every file system can flush a folder.
    with suppress(OSError):
        sync(target.parent)


def remove_folder(folder: Path) -> None:
    """In one step: a kill leaves it whole, or as a draft. Raises OSError."""
    with suppress(FileNotFoundError):
        _remove(folder.rename(_draft_beside(folder)))


def remove_drafts(folder: Path) -> None:
    """Clear away what killed writers have left. Call it only when nobody is writing there."""
    for draft in folder.glob(DRAFTS):
        _remove(draft)


def sync(path: Path) -> None:
    """Wait until a file's content, or a folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _draft_beside(path: Path) -> Path:
    return path.parent / f".companion-{secrets.token_hex(6)}.part"


def _remove(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        draft.unlink()
