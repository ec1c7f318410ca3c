"""Counts the marked pool area whenever it has changed and settled."""

from collections.abc import Callable, Sequence

from vision.counters import count_counters
from vision.facts import Count, Picture, Quad
from vision.view import Visit
from vision.watching.background import LEAST_THING, PAUSED, Background
from vision.watching.plane import TopView
from vision.watching.shapes import area, box_round, filled, scaled, values_at
from vision.watching.worker import Worker


class Pool:
    """The latest count of the counters in the pool, which the worker makes again after each change."""

    def __init__(self, place: Quad, background: Background, worker: Worker) -> None:
        self._place, self._background, self._worker = place, background, worker
        high, wide = background.sight.shape
        self._ground = filled((high, wide), [scaled(place, wide, high)])
        self._counted: Count | None = None
        self._changed, self._covered, self._counting = True, False, False
        self._last_visit: Visit | None = None

    @property
    def count(self) -> Count | None:
        """None while it is hidden, or has changed and is yet to be counted."""
        return None if self._changed or self._covered else self._counted

    def follow(self, flat: TopView, full: Callable[[], Picture], visits: Sequence[Visit]) -> None:
        background = self._background
        if visits and visits[-1] is not self._last_visit:
            self._last_visit, (high, wide) = visits[-1], self._ground.shape
            x, y = visits[-1].reached
            if values_at(self._ground, complex(x * wide, y * high)):
                # Nobody pays under another's arm, so what was taken for one was a change in the light.
                background.edge_objects = background.edge_objects & ~self._ground
        self._changed |= area(background.healed & self._ground) >= LEAST_THING
        over = background.foreground & self._ground
        hidden = (over & background.still_for(PAUSED)) | background.edge_objects | ~background.sight
        self._covered = area(hidden & self._ground) >= LEAST_THING
        # A reading that is due in this frame goes first, and the next frame is soon enough.
        if self._changed and not (self._counting or self._covered or over.any() or background.healed.any()):
            picture, box = full(), box_round(flat.in_pixels(self._place))
            self._changed, self._counted, self._counting = False, None, True
            self._worker.start(lambda: count_counters(flat.patch(picture, box).picture), self._keep)

    def _keep(self, count: Count) -> None:
        self._counted, self._counting = count, False
