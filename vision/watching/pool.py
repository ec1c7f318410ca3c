"""Counts the marked pool area whenever it has changed and settled."""

from collections.abc import Callable

from vision.counters import count_counters
from vision.facts import Count, Picture, Quad
from vision.watching.background import LEAST_THING, PAUSED, Background
from vision.watching.plane import Flat
from vision.watching.shapes import area, box_round, filled, scaled
from vision.watching.worker import Worker


class Pool:
    def __init__(self, place: Quad, background: Background, worker: Worker) -> None:
        self._place, self._background, self._worker = place, background, worker
        high, wide = background.sight.shape
        self._ground = filled((high, wide), [scaled(place, wide, high)])
        self._counted: Count | None = None
        self._changed, self._covered = True, False

    @property
    def count(self) -> Count | None:
        """None while it is hidden, or has changed and is yet to be counted."""
        return None if self._changed or self._covered else self._counted

    def follow(self, flat: Flat, full: Callable[[], Picture]) -> None:
        background = self._background
        self._changed |= area(background.healed & self._ground) >= LEAST_THING
        over = background.foreground & self._ground
        self._covered = bool(over.any()) and area(over & background.still_for(PAUSED)) >= LEAST_THING
        if self._changed and not over.any() and not background.healed.any() and not self._worker.busy:
            picture, box = full(), box_round(flat.in_pixels(self._place))
            self._changed, self._counted = False, None
            self._worker.start(lambda: count_counters(flat.patch(picture, box).picture), self._keep)

    def _keep(self, count: Count) -> None:
        self._counted = count
