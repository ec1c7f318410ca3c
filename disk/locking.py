"""A lock on a folder, between threads and processes alike. It needs no room, and dies with its holder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def locked(folder: Path, *, shared: bool = False, wait: bool = True) -> Iterator[bool]:
    """Makes the folder if need be. Gives False if somebody else has the lock and we may not wait."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor, ours = os.open(folder, os.O_RDONLY), True
    try:
        # A file system that has no locks is no reason to refuse a game.
        with suppress(OSError):
            try:
                fcntl.flock(
                    descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB)
                )
            except BlockingIOError:
                ours = False
        yield ours
    finally:
        os.close(descriptor)
