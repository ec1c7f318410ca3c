"""What really happened at a lively table. Times are seconds of film, and places are in table units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.demo.things import CARD_LENGTH, Kind, Point, Thing, distance
from vision.facts import BACK


@dataclass(slots=True)
class TrueVisit:
    """A hand went to take something, put something down or point, and stopped there."""

    seat: int
    set_out: float
    arrived: float
    left: float
    fingertips: Point
    entry: Point
    """Where the middle of the arm crossed the table's edge meanwhile."""


@dataclass(slots=True)
class TrueRest:
    """A hand came to its resting place, its lap or its own cards. That is no visit."""

    seat: int
    set_out: float
    arrived: float
    fingertips: Point


@dataclass(slots=True)
class TrueCard:
    """A card's stay, face up, in one place. A nudge does not end it."""

    face: str
    place: Point
    seat: int | None
    """None for a card that no arm brought."""
    landed: float
    let_go: float
    taken: float = math.inf


def face_up(thing: Thing) -> bool:
    return thing.kind is Kind.CARD and thing.look != BACK


@dataclass(slots=True)
class Truth:
    visits: list[TrueVisit] = field(default_factory=list)
    rests: list[TrueRest] = field(default_factory=list)
    cards: list[TrueCard] = field(default_factory=list)
    _stays: dict[Thing, TrueCard] = field(default_factory=dict)

    def take(self, things: Sequence[Thing], at: float) -> None:
        for thing in filter(face_up, things):
            self._stays[thing].taken = at

    def put(
        self, things: Sequence[Thing], seat: int | None, landed: float, let_go: float, were: Sequence[Thing]
    ) -> None:
        """`were` is what the same hand had picked up from the table."""
        for thing in filter(face_up, things):
            near = (
                was
                for was in were
                if was.look == thing.look and distance(was.place, thing.place) < CARD_LENGTH
            )
            if nudged := next(near, None):
                self._stays[thing] = self._stays[nudged]
                self._stays[thing].taken = math.inf
            else:
                self._stays[thing] = TrueCard(thing.look, thing.place, seat, landed, let_go)
                self.cards.append(self._stays[thing])
