"""One app at a time for each data folder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from companion.errors import CompanionError
from companion.home import Home


@contextmanager
def only_copy(home: Home) -> Iterator[None]:
    """Lock the folder itself, which needs no room on the disk. The lock dies with the process."""
    try:
        home.root.mkdir(parents=True, exist_ok=True)
        folder = os.open(home.root, os.O_RDONLY)
    except OSError as error:
        raise CompanionError(f"{home.root} cannot be opened: {str(error.strerror).lower()}.") from error
    try:
        # A file system that has no locks is no reason to refuse a game.
        with suppress(OSError):
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise CompanionError(f"Companion is already running on {home.root}.") from None
        yield
    finally:
        os.close(folder)


def is_running(home: Home) -> bool:
    if not home.root.is_dir() or not os.access(home.root, os.R_OK):
        return False
    try:
        with only_copy(home):
            return False
    except CompanionError:
        return True
