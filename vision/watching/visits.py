"""Turns a hand's stops into visits, when the pictures show that a hand was really there.

Places are complex numbers, in a miniature's pixels.
"""

from collections import deque
from itertools import count

from vision.view import Visit
from vision.watching.background import Background
from vision.watching.crossings import in_units, on_edge
from vision.watching.hand_path import STAY, STOP, TRAVEL, Stop
from vision.watching.miniature import OUTLINE
from vision.watching.who_brought import HAND_LENGTH

VISITS_KEPT = 10.0
"""Seconds: longer than a Pi takes over a whole table."""


class VisitLog:
    """The visits of the last few seconds, and the stops that may yet become visits."""

    def __init__(self, background: Background, first_id: int) -> None:
        self._background, self._ids = background, count(first_id)
        self.visits: deque[Visit] = deque()
        self._waiting: list[tuple[int, Stop]] = []
        """Stops near their own edge, with their arms' ids, until the hand is seen to have gone."""
        self._reported: list[Stop] = []

    def add(self, arm: int, stop: Stop | None) -> None:
        if stop is None or not stop.snapshot.shows_a_hand_come_since(stop.before):
            return
        # One arm may be lost and found again, or be followed twice.
        if not any(_repeats(stop, other) for other in (*self._reported, *(it for _, it in self._waiting))):
            self._waiting.append((arm, stop))

    def follow(self) -> None:
        """Call after each frame's stops have been added."""
        at, waiting, self._waiting = self._background.at, self._waiting, []
        for arm, stop in waiting:
            # A hand that goes to rest is often lost, as it is taken for the table where it lay before.
            if not stop.near_own_edge or stop.snapshot.has_gone_in(self._background.now):
                self._report(arm, stop)
            elif at - stop.arrived < STAY:
                stop.left = at
                self._waiting.append((arm, stop))
        self._reported = [stop for stop in self._reported if stop.left > at - STAY]
        while self.visits and self.visits[0].until < at - VISITS_KEPT:
            self.visits.popleft()

    def forget(self, since: float) -> None:
        self._waiting = []
        self.visits = deque(visit for visit in self.visits if visit.until < since)

    def _report(self, arm: int, stop: Stop) -> None:
        shape = self._background.sight.shape
        # The tip takes in the blur of the outline and whatever the fingers carry, so it is a little too far.
        place = stop.tip + (stop.entry - stop.tip) * min(OUTLINE / stop.depth, 1 / 4) / 2
        entry = on_edge(stop.entry, stop.tip, shape, stop.snapshot.card)
        self.visits.append(
            Visit(next(self._ids), arm, stop.set_out, stop.left, entry, in_units(place, shape))
        )
        self._reported.append(stop)


def _repeats(stop: Stop, earlier: Stop) -> bool:
    span = stop.snapshot.span
    same_arm = abs(stop.entry - earlier.entry) < HAND_LENGTH * span
    return same_arm and abs(stop.tip - earlier.tip) < TRAVEL * span and stop.arrived <= earlier.left + STOP
