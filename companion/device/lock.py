"""One app at a time for each data folder."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from companion.data.home import Home
from companion.errors import CompanionError
from disk import locked


@contextmanager
def only_copy(home: Home) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            ours = stack.enter_context(locked(home.root, wait=False))
        except OSError as error:
            raise CompanionError(f"{home.root} cannot be opened: {str(error.strerror).lower()}.") from error
        if not ours:
            raise CompanionError(f"Companion is already running on {home.root}.")
        yield


def is_running(home: Home) -> bool:
    if not home.root.is_dir() or not os.access(home.root, os.R_OK):
        return False
    try:
        with only_copy(home):
            return False
    except CompanionError:
        return True
