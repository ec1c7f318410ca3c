"""Scratch folders, and clearing away what a kill or a power cut has left."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.home import Home
from disk import locked, remove_drafts

SCRATCH = "import-"


@contextmanager
def scratch_folder(home: Home) -> Iterator[Path]:
    """Not in the system's temporary folder, which on a Pi is memory."""
    _remove_scratch(home)
    with (
        locked(home.cache, shared=True),
        tempfile.TemporaryDirectory(prefix=SCRATCH, dir=home.cache) as folder,
    ):
        yield Path(folder)


def remove_leftovers(home: Home) -> None:
    with suppress(OSError):
        for folder in (home.root, home.root / "reports", home.packs, *home.packs.glob("*/")):
            remove_drafts(folder)
        if home.cache.exists():
            _remove_scratch(home)


def _remove_scratch(home: Home) -> None:
    # Every import that is still running holds this lock.
    with locked(home.cache, wait=False) as ours:
        for folder in home.cache.glob(f"{SCRATCH}*") if ours else ():
            shutil.rmtree(folder, ignore_errors=True)
