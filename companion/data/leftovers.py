"""Clears away the half-written files that a kill or a power cut has left."""

from contextlib import suppress

from companion.data.home import Home
from companion.packs.scratch import remove_scratch
from disk import remove_drafts


def remove_leftovers(home: Home) -> None:
    with suppress(OSError):
        for folder in (home.root, home.root / "reports", home.packs, *home.packs.glob("*/")):
            remove_drafts(folder)
        if home.cache.exists():
            remove_scratch(home)
