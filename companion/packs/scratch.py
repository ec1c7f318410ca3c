"""Scratch folders for imports, and clearing away those that a kill or a power cut has left."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.packs.shelf import Shelf
from disk import locked

SCRATCH = "import-"


@contextmanager
def scratch_folder(shelf: Shelf) -> Iterator[Path]:
    """Not in the system's temporary folder, which on a Pi is memory."""
    remove_scratch(shelf)
    with (
        locked(shelf.cache, shared=True),
        tempfile.TemporaryDirectory(prefix=SCRATCH, dir=shelf.cache) as folder,
    ):
        yield Path(folder)


def remove_scratch(shelf: Shelf) -> None:
    # Every import that is still running holds this lock.
    with locked(shelf.cache, wait=False) as ours:
        for folder in shelf.cache.glob(f"{SCRATCH}*") if ours else ():
            shutil.rmtree(folder, ignore_errors=True)
