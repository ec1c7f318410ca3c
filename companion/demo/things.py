"""What can lie on the simulated table. Places are in table units, and turns in degrees clockwise."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

Point = tuple[float, float]

WIDTH, HEIGHT = 2304, 1296
"""The table, in the pixels of a Pi camera straight above it: about two to the millimetre."""
CARD_LENGTH, CARD_WIDTH = 180, 117
COUNTER_WIDTH = 42
MAT_SIZE = 570, 344
COUNTER_COLOURS = ("red", "yellow", "blue", "ivory")


class Kind(StrEnum):
    CARD = "card"
    COUNTER = "counter"
    MUG = "mug"
    MAT = "mat"


@dataclass(frozen=True, slots=True)
class Thing:
    kind: Kind
    look: str
    """A card's face, or a counter's colour."""
    x: float
    y: float
    turn: float = 0.0
    lift: float = 0.0
    """From 0, on the cloth, to 1, a hand's breadth above it."""
    smear: Point = (0.0, 0.0)
    """Pixels that it moves, right and down, while the shutter is open."""

    @property
    def place(self) -> Point:
        return self.x, self.y

    def shifted(self, right: float, down: float, turn: float = 0.0) -> "Thing":
        """Moved by so many pixels along its own axes, and then turned."""
        x, y = beside(self.place, right, down, self.turn)
        return replace(self, x=x, y=y, turn=self.turn + turn)


def beside(place: Point, right: float, down: float, turn: float = 0.0) -> Point:
    """The place so many pixels from another, for someone who is turned by `turn`."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    return place[0] + (right * cos - down * sin) / WIDTH, place[1] + (right * sin + down * cos) / HEIGHT


def distance(a: Point, b: Point) -> float:
    """In pixels."""
    return math.hypot((a[0] - b[0]) * WIDTH, (a[1] - b[1]) * HEIGHT)


def bearing(start: Point, end: Point) -> float:
    """The turn that points the top of a card at `start` towards `end`."""
    return math.degrees(math.atan2((end[0] - start[0]) * WIDTH, (start[1] - end[1]) * HEIGHT))


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def middle(things: Sequence[Thing]) -> Point:
    return sum(thing.x for thing in things) / len(things), sum(thing.y for thing in things) / len(things)


def card(face: str, x: float, y: float, turn: float = 0.0) -> list[Thing]:
    return [Thing(Kind.CARD, face, x, y, turn)]


def fan(
    faces: str | Sequence[str], x: float, y: float, turn: float = 0.0, step: float = 64, bend: float = 10
) -> list[Thing]:
    """Cards spread `step` pixels and `bend` degrees apart. One face stands for a set of three."""
    faces = [faces] * 3 if isinstance(faces, str) else faces
    offsets = (index - (len(faces) - 1) / 2 for index in range(len(faces)))
    return [
        Thing(Kind.CARD, face, x, y, turn).shifted(offset * step, offset**2 * bend * 0.6, offset * bend)
        for face, offset in zip(faces, offsets, strict=True)
    ]


def figure(faces: Sequence[str], x: float, y: float, turn: float = 0.0) -> list[Thing]:
    """Landscape cards butted one below another, the second of them at (x, y)."""
    parts = (Thing(Kind.CARD, face, x, y, turn) for face in faces)
    return [part.shifted(0, (row - 1) * (CARD_WIDTH + 1)) for row, part in enumerate(parts)]


def counters(number: int, x: float, y: float) -> list[Thing]:
    """A patch of counters, close together like the seeds of a sunflower."""
    golden_angle = 137.508
    return [
        Thing(
            Kind.COUNTER,
            COUNTER_COLOURS[index % len(COUNTER_COLOURS)],
            *beside((x, y), 0.66 * COUNTER_WIDTH * math.sqrt(index + 0.5), 0, index * golden_angle),
        )
        for index in range(number)
    ]


def mug(x: float, y: float, turn: float = 0.0) -> list[Thing]:
    return [Thing(Kind.MUG, "", x, y, turn)]
