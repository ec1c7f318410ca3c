"""Stamps, which say which of two changes to one thing came later when copies of it are merged."""

import time


def stamp_after(*earlier: int) -> int:
    """The time in milliseconds, or more if need be, since a Pi's clock may be years behind."""
    return max(time.time_ns() // 1_000_000, max(earlier, default=0) + 1)
