"""One player's left or right hand: a list of strokes, from which any moment can be sampled."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from operator import attrgetter
from random import Random

from companion.demo.scene import DrawnArm, on_its_way
from companion.demo.seats import Chair
from companion.demo.things import HEIGHT, WIDTH, Kind, Point, Thing, bearing, beside, between, distance, fan
from vision.facts import BACK

ELBOW_ASIDE, SHOULDER_ASIDE, BEHIND = 380, 220, 400
"""Pixels from the middle of a player's edge. A bent arm comes from the elbow, and a straight one from a
shoulder that has turned towards the table."""
STRAIGHT = 800
"""Pixels from the player's edge to the fingertips of a straight arm."""
LAP = 120, -300
"""Pixels aside and forward: far enough back to take a held card out of the picture."""
OVERHANG = 40
"""Pixels by which the middle of a carried card lies beyond the fingertips."""
CARRIED_LIFT = 0.3
"""Of what a hand keeps hold of: just clear of the cloth."""
FAN_STEP = 22
"""Pixels between the cards of a held fan: just their corners show."""
SHUTTER = 1 / 60
"""Seconds, as cameras choose under a room's lamps."""
SWAY = 1.5
"""Pixels by which breathing moves a resting hand."""
FIDGET_SIZE, FIDGET_RATE, FIDGET_EVERY = (4, 36), (0.7, 2.2), (6, 16)
"""A hand's own way of fidgeting: pixels, strokes a second, and seconds from one bout to the next."""
FIDGET_SHARE = 0.22
"""Of a resting hand's time: bouts of two or three seconds."""


@dataclass(frozen=True, slots=True)
class Pose:
    fingertips: Point
    things: tuple[Thing, ...] = ()
    resting: bool = False


@dataclass(frozen=True, slots=True)
class Stroke:
    """The hand moves, and then keeps its last pose until the next stroke. Both poses hold as many things."""

    start: float
    end: float
    first: Pose
    last: Pose
    arc: float = 0.0
    """The lift half way."""
    bow: float = 0.0
    """Pixels by which the path curves aside half way."""


class MovingHand:
    """`cards` is how many it holds face down all evening; such a hand runs no errands."""

    def __init__(self, seat: int, chair: Chair, dress: DrawnArm, cards: int, random: Random) -> None:
        self.seat, self.chair, self.cards, self._dress = seat, chair, cards, dress
        self.side = -1 if dress.left else 1
        self.lap = self.home = chair.before(self.side * LAP[0], LAP[1])
        self.free = 0.0
        """When it has done all that it has been given to do."""
        self.strokes: list[Stroke] = []
        self._fidget = tuple(random.uniform(*span) for span in (FIDGET_SIZE, FIDGET_RATE, FIDGET_EVERY))
        self._phase = random.uniform(0, math.tau)

    @property
    def pose(self) -> Pose:
        """Once it is free."""
        return self.strokes[-1].last

    def add(self, stroke: Stroke) -> None:
        self.strokes.append(stroke)
        self.free = stroke.end

    def become(self, pose: Pose, at: float) -> None:
        """Take hold of things, or let them go."""
        self.add(Stroke(at, at, pose, pose))

    def cancel_last(self) -> None:
        self.free = self.strokes.pop().start

    def since(self, at: float) -> "MovingHand":
        """A copy without the strokes that were over by then."""
        recent = copy(self)
        recent.strokes = self.strokes[self._stroke_at(at) :]
        return recent

    def root(self, fingertips: Point) -> Point:
        """The point from which the forearm comes."""
        stretch = min(distance(self.chair.edge, fingertips) / STRAIGHT, 1)
        aside = ELBOW_ASIDE + (SHOULDER_ASIDE - ELBOW_ASIDE) * stretch
        # The elbow draws back as the hand leaves the table.
        return self.chair.before(self.side * aside, min(self.chair.forward(fingertips), 0) - BEHIND)

    def entry(self, fingertips: Point) -> Point:
        """Where the arm crosses the table's edge."""
        root = self.root(fingertips)
        shares = [
            (min(max(outer, 0), 1) - outer) / (inner - outer)
            for outer, inner in zip(root, fingertips, strict=True)
            if inner != outer
        ]
        return between(root, fingertips, min(max(shares), 1))

    def short_of(self, place: Point, pixels: float) -> Point:
        return beside(place, 0, pixels, bearing(self.root(place), place))

    def gathered(self, things: Sequence[Thing], fingertips: Point) -> tuple[Thing, ...]:
        """As they are carried: cards face down and jutting from the fingers, and the rest under them."""
        turn = bearing(self.root(fingertips), fingertips)
        return tuple(
            Thing(Kind.CARD, BACK, *self.short_of(fingertips, -OVERHANG), turn + 3 * index, CARRIED_LIFT)
            if thing.kind is Kind.CARD
            else Thing(thing.kind, thing.look, *self.short_of(fingertips, OVERHANG), turn, CARRIED_LIFT)
            for index, thing in enumerate(things)
        )

    def resting(self, at: float) -> bool:
        stroke, share = self._progress(at)
        return stroke.last.resting and share == 1

    def fingertips(self, at: float) -> Point:
        stroke, share = self._progress(at)
        first, last = stroke.first, stroke.last
        restless = first.resting + (last.resting - first.resting) * share
        right, down = self._fidgeting(at) if restless else (0, 0)
        place = beside(between(first.fingertips, last.fingertips, share), right * restless, down * restless)
        return beside(
            place, stroke.bow * math.sin(math.pi * share), 0, bearing(first.fingertips, last.fingertips)
        )

    def sample(self, at: float) -> tuple[DrawnArm, list[Thing]]:
        """The arm at that moment, and what it holds."""
        stroke, share = self._progress(at)
        tip, earlier = self.fingertips(at), self.fingertips(at - SHUTTER)
        smear = (tip[0] - earlier[0]) * WIDTH, (tip[1] - earlier[1]) * HEIGHT
        plain, root = between(stroke.first.fingertips, stroke.last.fingertips, share), self.root(tip)
        pairs = zip(stroke.first.things, stroke.last.things, strict=True)
        carried = (on_its_way(a, b, share, stroke.arc) for a, b in pairs)
        right, down = tip[0] - plain[0], tip[1] - plain[1]
        held = [replace(thing, x=thing.x + right, y=thing.y + down, smear=smear) for thing in carried]
        if self.cards:
            cards = fan(
                [BACK] * self.cards, *self.short_of(tip, -OVERHANG), bearing(root, tip), step=FAN_STEP
            )
            held += [replace(card, lift=CARRIED_LIFT, smear=smear) for card in cards]
        # Fingers curl and open again as a hand fidgets.
        curled = self.resting(at) and self._bout(at) > 0.5
        lift = stroke.arc * math.sin(math.pi * share) + CARRIED_LIFT * bool(self.cards)
        arm = replace(
            self._dress, shoulder=root, fingertips=tip, holding=bool(held) or curled, lift=lift, smear=smear
        )
        return arm, held

    def _stroke_at(self, at: float) -> int:
        return max(bisect_right(self.strokes, at, key=attrgetter("start")) - 1, 0)

    def _progress(self, at: float) -> tuple[Stroke, float]:
        stroke = self.strokes[self._stroke_at(at)]
        if not stroke.start <= at < stroke.end:
            return stroke, 1.0
        # People reach along the path of least jerk.
        time = (at - stroke.start) / (stroke.end - stroke.start)
        return stroke, time**3 * (10 - 15 * time + 6 * time**2)

    def _bout(self, at: float) -> float:
        """How hard it is fidgeting, from 0 to 1."""
        through = (at / self._fidget[2] + self._phase) % 1 / FIDGET_SHARE
        return math.sin(math.pi * through) if through < 1 else 0.0

    def _fidgeting(self, at: float) -> Point:
        size, angle = self._fidget[0] * self._bout(at), math.tau * self._fidget[1] * at
        return (
            size * math.sin(angle) + SWAY * math.sin(at * 1.3 + self._phase),
            size * math.sin(angle * 0.6 + self._phase) / 2 + SWAY * math.sin(at * 0.8 - self._phase),
        )
