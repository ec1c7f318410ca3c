"""Finds the visits in the path of one hand. Places are complex numbers, in a miniature's pixels."""

import math
from dataclasses import dataclass

TRAVEL = 1.0
"""Card lengths that a hand must go, to be somewhere else. Less is fidgeting."""
STEADY, STOP = 0.2, 0.15
"""A hand has stopped when it keeps within so many card lengths for so many seconds."""
STAY = 1.5
"""Seconds after which a hand that has stopped is at rest."""


@dataclass(slots=True)
class Stop:
    set_out: float
    arrived: float
    left: float
    tip: complex
    entry: complex

    @property
    def depth(self) -> float:
        return abs(self.tip - self.entry)


class HandPath:
    """`follow` and `end` return the stop that has just proved to be a visit, if one has."""

    def __init__(self, at: float, entry: complex) -> None:
        self._last = self._pause = Stop(at, at, at, entry, entry)
        """The last stop, and where the hand is now."""
        self._unreported = self._outward = False
        self._strayed = math.inf
        """The furthest that it has been from its last stop; 0 for as long as it stays there."""
        self._turn: Stop | None = None
        """The furthest that it has reached out since then."""
        self._nearest = 0.0
        self.resting = False

    @property
    def travelling(self) -> bool:
        return self._strayed > 0

    def follow(self, at: float, entry: complex, tip: complex, card: float) -> Stop | None:
        visit, last = None, self._last
        if self._strayed or abs(tip - last.tip) >= TRAVEL * card:
            visit, self._unreported, self.resting = last if self._unreported else None, False, False
            self._strayed = max(self._strayed, abs(tip - last.tip))
        else:
            last.left = at
            if at - last.arrived >= STAY:
                # A hand that has drawn back and stays there has only gone to rest.
                visit = last if self._unreported and self._outward else None
                self._unreported, self.resting = False, True
        if abs(tip - self._pause.tip) < STEADY * card:
            self._pause.left, self._pause.entry = at, entry
        else:
            self._pause = Stop(last.left, at, at, tip, entry)
        return (self._on_the_way(self._pause, card) if self._strayed else None) or visit

    def end(self) -> Stop | None:
        """The arm has gone."""
        if self._unreported:
            return self._last
        return self._turn if self._pause.left - self._last.left >= STOP else None

    def _on_the_way(self, pause: Stop, card: float) -> Stop | None:
        gone = max(abs(pause.tip - self._last.tip), self._strayed / 2) >= TRAVEL * card
        if pause.left - pause.arrived >= STOP and gone:
            self._stop_at(pause)
            self._unreported = pause.depth >= TRAVEL * card / 2
        elif self._turn and pause.depth < self._turn.depth - TRAVEL * card:
            # A quick hand may turn back between two frames, and never be seen to stop.
            turn = self._turn
            self._stop_at(turn)
            return turn
        elif gone and pause.depth > (self._turn.depth if self._turn else self._nearest + TRAVEL * card):
            self._turn = pause
        self._nearest = min(self._nearest, pause.depth)
        return None

    def _stop_at(self, stop: Stop) -> None:
        self._outward = stop.depth > self._last.depth
        self._last, self._turn, self._nearest, self._strayed = stop, None, stop.depth, 0.0
