"""Counts the marked pool area whenever it has settled."""

from collections.abc import Callable

from vision.counters import count_counters
from vision.facts import Count, Picture, Quad
from vision.watching.changes import Changes
from vision.watching.plane import Flat
from vision.watching.shapes import Mask, box_round, filled, scaled, share

COVERED = 0.03
"""The share of the pool under a resting arm that may hide a counter."""


class Pool:
    def __init__(self, place: Quad | None) -> None:
        self.count: Count | None = None
        self._place = place
        self._due, self._clear = place is not None, False

    def follow(self, changes: Changes, cover: Mask) -> None:
        if self._place is None:
            return
        rows, columns = cover.shape
        ground = filled(cover.shape, [scaled(self._place, columns, rows)])
        stirring, covered = changes.touch(ground), share(cover, ground) > COVERED
        self._due |= stirring or covered
        self._clear = not stirring and not covered
        if covered:
            self.count = None

    def count_if_due(self, flat: Flat, full: Callable[[], Picture]) -> None:
        if self._place and self._due and self._clear:
            patch = flat.patch(full(), box_round(flat.in_pixels(self._place)))
            self.count, self._due = count_counters(patch.picture), False
