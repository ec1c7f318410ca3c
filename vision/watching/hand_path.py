"""Finds where one hand stops or turns back. Places are complex numbers, in a miniature's pixels.

Distances are in spans: a card's length, or the hand's breadth if that is more.
"""

import cmath
import math
from dataclasses import dataclass

from vision.watching.arm_snapshot import ArmSnapshot
from vision.watching.miniature import Miniature
from vision.watching.who_brought import HAND_LENGTH

TRAVEL = 1.0
"""Spans that a hand must go, to be somewhere else. Less is fidgeting."""
STEADY, STOP = 0.2, 0.15
"""A hand has stopped when it keeps within so many spans for so many seconds."""
HESITATION, STRAIGHT_ON = 0.25, math.radians(60)
"""A stop of fewer seconds is too short to take or leave a thing, if the hand goes on within this angle."""
STAY = 1.5
"""Seconds after which a hand that has stopped is at rest."""
LINGER = 3.0
"""Seconds for which a hand may be busy near its own edge, at a pile or a set, and not be resting."""


@dataclass(slots=True)
class Stop:
    """A place where a hand stopped or turned back, with when it set out, arrived and left."""

    set_out: float
    arrived: float
    left: float
    tip: complex
    entry: complex
    snapshot: ArmSnapshot
    """The arm as it stopped."""
    before: Miniature
    """The picture at the stop before."""
    steady: float = 0.0
    """The longest that the hand kept still here, in seconds."""

    @property
    def depth(self) -> float:
        return abs(self.tip - self.entry)

    @property
    def near_own_edge(self) -> bool:
        """Only the hand is over the table, as when it rests."""
        return self.depth < HAND_LENGTH * self.snapshot.card


class HandPath:
    """Follows one hand's tip, and picks out its stops.

    `follow` and `end` return a stop once it is known to be neither a rest nor a pause on the way. `first` has
    its tip at the entry, and `before` is the picture before the arm came.
    """

    def __init__(self, first: ArmSnapshot, before: Miniature) -> None:
        self._last = self._pause = Stop(first.at, first.at, first.at, first.tip, first.entry, first, before)
        """The last stop, and where the hand is now."""
        self._came_from, self._before = first.tip, before
        self._set_out = first.at
        """When it was last at that stop, or out of sight."""
        self._unreported = self._outward = False
        self._strayed = math.inf
        """The furthest that it has been from its last stop; 0 for as long as it stays there."""
        self._turn: Stop | None = None
        """The furthest that it has reached out since then."""
        self._drawing_back = False
        self._nearest = 0.0
        self.resting = False

    @property
    def travelling(self) -> bool:
        return self._strayed > 0

    def follow(self, now: ArmSnapshot) -> Stop | None:
        done, last = None, self._last
        way = abs(now.tip - last.tip)
        if self._strayed or way >= TRAVEL * now.span:
            self._strayed, self.resting = max(self._strayed, way), False
            # Within a hand's length, the tip may only have found a card that the hand takes up.
            if last.steady >= HESITATION or way >= HAND_LENGTH * now.span:
                done = self._leave_for(now.tip)
        else:
            done = self._stay(now.at)
        if not (self._strayed and (self._turn or now.shows_hand)):
            self._set_out = now.at
        if abs(now.tip - (pause := self._pause).tip) < STEADY * now.span:
            pause.left, pause.entry, pause.steady = now.at, now.entry, now.at - pause.arrived
            if not self._strayed:
                last.steady = max(last.steady, pause.steady)
            elif now.clear:
                pause.snapshot = now
        else:
            self._pause = Stop(self._set_out, now.at, now.at, now.tip, now.entry, now, self._before)
        return (self._on_the_way(self._pause, now) if self._strayed else None) or done

    def end(self) -> Stop | None:
        """The arm has gone, or has been lost."""
        return self._leave_for(self._last.entry) or self._reached_turn

    @property
    def _reached_turn(self) -> Stop | None:
        """What shows as a hand in only one frame is none."""
        return self._turn if self._turn and self._turn.left - self._turn.set_out >= STOP else None

    def _leave_for(self, place: complex) -> Stop | None:
        last, unreported, self._unreported = self._last, self._unreported, False
        bend = cmath.phase((place - last.tip) * (last.tip - self._came_from).conjugate())
        hesitated = last.steady < HESITATION and abs(bend) < STRAIGHT_ON
        return last if unreported and not hesitated else None

    def _stay(self, at: float) -> Stop | None:
        """A hand that stays has gone to rest, unless it has reached out over the table."""
        last = self._last
        last.left, self.resting = at, at - last.arrived >= STAY
        if not (self.resting and self._unreported):
            return None
        self._unreported = self._outward and last.near_own_edge and at - last.arrived < LINGER
        return last if self._outward and not last.near_own_edge else None

    def _on_the_way(self, pause: Stop, now: ArmSnapshot) -> Stop | None:
        span = now.span
        way, turn, was_drawing_back = abs(pause.tip - self._last.tip), self._turn, self._drawing_back
        gone = max(way, self._strayed / 2) >= TRAVEL * span
        # From where the arm now comes in, which slides along the edge as it swings.
        furthest = abs(turn.tip - pause.entry) if turn else self._nearest + TRAVEL * span
        self._drawing_back = turn is not None and pause.depth < furthest - TRAVEL * span
        self._nearest = min(self._nearest, pause.depth)
        if pause.steady >= STOP and gone:
            # A hand that stops out of sight was last seen where it reached furthest.
            done = self._leave_for(pause.tip) or (None if pause.snapshot.shows_hand else self._reached_turn)
            self._stop_at(pause)
            self._unreported = pause.depth >= TRAVEL * pause.snapshot.card / 2
            return done
        if turn and self._drawing_back and was_drawing_back:
            # A quick hand may turn back and never be seen to stop. One frame's tip may be a slip.
            done = self._reached_turn
            self._stop_at(turn)
            return done
        elsewhere = way >= HAND_LENGTH * span or self._strayed == math.inf
        if elsewhere and pause.depth > furthest and now.shows_hand:
            self._turn = pause
        return None

    def _stop_at(self, stop: Stop) -> None:
        self._outward, self._came_from = stop.depth > self._last.depth, self._last.tip
        self._last, self._before, self._nearest = stop, stop.snapshot.picture, stop.depth
        self._turn, self._drawing_back, self._strayed, self._set_out = None, False, 0.0, stop.left
