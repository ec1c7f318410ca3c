"""Shares work among the processor's cores. OpenCV lets go of the GIL, so threads will do."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_THREADS = 3
"""A Pi's fourth core is left to the screen and to tracking. Each thread takes some 25 MB while it works."""


def map_in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """The result for each item, in order. The first item to fail raises its error."""
    threads = min(len(items), MOST_THREADS, _cores())
    if threads <= 1:
        return [work(item) for item in items]
    with ThreadPoolExecutor(threads, "vision") as pool:
        return list(pool.map(work, items))


def _cores() -> int:
    """Whoever limits OpenCV's threads from outside, as a benchmark does, means ours too."""
    limit = os.environ.get("OPENCV_FOR_THREADS_NUM", "")
    return int(limit) if limit.isdecimal() else os.cpu_count() or 1
