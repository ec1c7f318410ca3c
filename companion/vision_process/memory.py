"""Keeps the vision process's memory near what it uses. With any C library but glibc, these do nothing."""

import ctypes

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
WHOLE_PICTURE = 4 * 2**20
"""Bytes. Only full-size pictures are larger, and on the heap they would leave holes that stay in memory."""
SPARE = 16 * 2**20
"""Bytes kept at the end of the heap, so that each frame does not ask the kernel anew."""


def keep_pictures_off_the_heap() -> None:
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(M_MMAP_THRESHOLD, WHOLE_PICTURE)
        mallopt(M_TRIM_THRESHOLD, SPARE)


def give_back_memory() -> None:
    """glibc would keep the tens of megabytes that a reading has just freed."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
