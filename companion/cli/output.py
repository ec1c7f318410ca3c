"""Standard output that says so when it is full or closed."""

import io
import os
import sys
from typing import Any


class OutputError(Exception):
    """Neither an OSError nor a CompanionError, so that no command takes it for a fault of its input."""


class _Output(io.RawIOBase):
    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._failed = descriptor, False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def isatty(self) -> bool:
        return os.isatty(self._descriptor)

    def write(self, data: Any) -> int:
        try:
            # Python flushes again as it ends, and the failure has been told by then.
            return len(data) if self._failed else os.write(self._descriptor, data)
        except OSError as error:
            self._failed = True
            closed = isinstance(error, BrokenPipeError) or self._descriptor < 0
            cause = "it is closed" if closed else str(error.strerror).lower()
            raise OutputError(f"Standard output cannot be written: {cause}.") from None


def guard_output() -> None:
    # Python leaves this as None when it is started with no standard output.
    old = sys.__stdout__
    raw = _Output(old.fileno() if old else -1)
    encoding, errors = (old.encoding, old.errors) if old else ("utf-8", "strict")
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), encoding, errors, line_buffering=True)
