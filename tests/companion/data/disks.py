"""Disks that fail as real ones do."""

import resource
import signal
from contextlib import contextmanager


@contextmanager
def full_disk():
    """The kernel refuses every write to a file."""
    handler, limits = signal.signal(signal.SIGXFSZ, signal.SIG_IGN), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def damage(path):
    data = bytearray(path.read_bytes())
    data[4096:] = b"\xa5" * (len(data) - 4096)
    path.write_bytes(data)
    return bytes(data)


def flip(path, at, bit=1):
    """`at` is an offset, or some bytes of which the last place in the file is meant."""
    data = bytearray(path.read_bytes())
    data[at if isinstance(at, int) else data.rindex(at)] ^= bit
    path.write_bytes(data)
