"""Counts the marked pool area whenever it has settled."""

from collections.abc import Callable

from vision.counters import count_counters
from vision.facts import Count, Picture, Quad
from vision.watching.changes import Changes
from vision.watching.glance import Glance
from vision.watching.plane import Flat
from vision.watching.shapes import Mask, area, box_round, filled, scaled, share

COVERED = 0.03
"""The share of the pool under a resting arm that may hide a counter."""
LULL, LONG_ENOUGH = 0.8, 4.0
"""Seconds. A count takes as long as reading several cards, so it waits for a lull, but not for ever."""
LEAST_COUNTER = 6
"""Glance pixels: a quarter of the smallest counter that can be counted."""


class Pool:
    def __init__(self, place: Quad | None) -> None:
        self.count: Count | None = None
        """None while it is hidden, or has changed and is yet to be counted."""
        self._place = place
        self._counted: tuple[Glance, Count] | None = None
        self._stirred: float | None = None
        self._due = True

    def follow(
        self, at: float, changes: Changes, cover: Mask, flat: Flat, full: Callable[[], Picture] | None
    ) -> None:
        """With no `full`, this is no time for counting."""
        if self._place is None:
            return
        ground = filled(cover.shape, [scaled(self._place, cover.shape[1], cover.shape[0])])
        covered = share(cover, ground) > COVERED
        if covered or changes.touch(ground) or self._stirred is None:
            self._stirred, self._due = at, True
            self.count = None if covered else self.count
        elif (
            self._due and self._counted and area(changes.unlike(self._counted[0])[1] & ground) < LEAST_COUNTER
        ):
            self.count, self._due = self._counted[1], False
        elif self._due:
            self.count = self._counted = None
            if full and at - self._stirred >= (LONG_ENOUGH if changes.parts else LULL):
                patch = flat.patch(full(), box_round(flat.in_pixels(self._place)))
                self.count, self._due = count_counters(patch.picture), False
                self._counted = changes.now, self.count
