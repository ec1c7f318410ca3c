"""Turns an errand into a hand's strokes, at human speeds, and notes the truth of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from companion.demo.lively.hand import OVERHANG, MovingHand, Pose, Stroke
from companion.demo.lively.truth import TrueRest, TrueVisit, Truth, face_up
from companion.demo.simulated_table import GRIP, Errand
from companion.demo.things import CARD_LENGTH, Kind, Point, Thing, beside, distance, middle

REACH_SECONDS, LONGEST_REACH = (0.4, 0.9), 1900
"""A reach takes from the first to the second as it grows to so many pixels, the length of the table."""
DAWDLE = 0.1
"""Seconds by which one reach may be slower than another as long."""
STOP_SECONDS = 0.2, 0.6
"""For which a hand stays where it takes or puts something."""
ARC, BOW = (0.4, 1.0), 0.05
"""How high a hand is lifted on its way, and how far it curves aside, as a share of the way."""
SLID, SLIDE_PIXELS, SLIDE_SECONDS = 0.3, 40, (0.3, 0.5)
"""The share of cards that land askew and are slid into place, how far as a rule, and for how long."""
HANDFUL = 260
"""Pixels within which things are picked up in one stop: a whole figure, or one set."""


@dataclass(frozen=True, slots=True)
class TableChange:
    at: float
    gone: Sequence[Thing] = ()
    come: Sequence[Thing] = ()


class Gesture:
    """What one hand does next, from when it is free. It reaches nothing on the table before `not_before`."""

    def __init__(self, hand: MovingHand, truth: Truth, random: Random, not_before: float = 0.0) -> None:
        self.hand, self._truth, self._random, self._not_before = hand, truth, random, not_before
        self.changes: list[TableChange] = []
        self.visit: TrueVisit | None = None
        """The latest."""

    def run(self, errand: Errand, other: MovingHand) -> None:
        """`other` is the player's other hand, which may hold the cards."""
        hand, left = self.hand, list(errand.take)
        while left:
            handful = [thing for thing in left if distance(thing.place, left[0].place) < HANDFUL]
            left = [thing for thing in left if thing not in handful]
            self._take(handful)
        if errand.put:
            if not errand.take:
                self._to_own_cards(other)
            extra = hand.gathered(errand.put[len(errand.take) :], hand.pose.fingertips)
            hand.become(replace(hand.pose, things=hand.pose.things + extra), hand.free)
            self._put(errand)
        if hand.pose.things:
            self._to_own_cards(other)

    def stop_at(self, place: Point, things: tuple[Thing, ...], seconds: float | None = None) -> TrueVisit:
        hand = self.hand
        stroke = self._reach(Pose(place, things), self._not_before)
        hand.free += self._random.uniform(*STOP_SECONDS) if seconds is None else seconds
        # A hand that only shifts its grip has not gone anywhere.
        if not self.visit or distance(self.visit.fingertips, place) > CARD_LENGTH or stroke.first.resting:
            self.visit = TrueVisit(hand.seat, stroke.start, stroke.end, hand.free, place, hand.entry(place))
            self._truth.visits.append(self.visit)
        self.visit.left = hand.free
        return self.visit

    def rest_at(self, place: Point) -> TrueRest | None:
        hand = self.hand
        if hand.pose.fingertips == place:
            return None
        stroke = self._reach(Pose(place, hand.gathered(hand.pose.things, place), resting=True))
        self._truth.rests.append(TrueRest(hand.seat, stroke.start, stroke.end, place))
        return self._truth.rests[-1]

    def _take(self, things: Sequence[Thing]) -> None:
        hand, place = self.hand, self._grip(things)
        self.stop_at(place, hand.gathered(hand.pose.things, place))
        hand.become(Pose(place, (*hand.pose.things, *things)), hand.free)
        self.changes.append(TableChange(hand.free, gone=things))
        self._truth.take(things, hand.free)

    def _put(self, errand: Errand) -> None:
        hand, things, random = self.hand, tuple(errand.put), self._random
        place = self._grip(things)
        spare = hand.gathered(hand.pose.things[len(things) :], place)
        if face_up(things[0]) and random.random() < SLID:
            off, seconds = (
                (random.gauss(0, SLIDE_PIXELS), random.gauss(0, SLIDE_PIXELS)),
                random.uniform(*SLIDE_SECONDS),
            )
            askew = (replace(it, x=beside(it.place, *off)[0], y=beside(it.place, *off)[1]) for it in things)
            visit = self.stop_at(beside(place, *off), (*askew, *spare), STOP_SECONDS[0] / 2)
            landed = hand.strokes[-1].end
            hand.add(Stroke(hand.free, hand.free + seconds, hand.pose, Pose(place, things + spare)))
            visit.fingertips, visit.entry = place, hand.entry(place)
            visit.left = hand.free + STOP_SECONDS[0]
        else:
            visit = self.stop_at(place, things + spare)
            landed = hand.strokes[-1].end
        hand.become(Pose(place, spare), hand.strokes[-1].end)
        self.changes.append(TableChange(hand.free, come=things))
        self._truth.put(things, hand.seat, landed, visit.left, errand.take)
        hand.free = visit.left

    def _to_own_cards(self, other: MovingHand) -> None:
        """Go to the cards in the other hand, or else to the lap, and leave there whatever is held."""
        hand = self.hand
        self.rest_at(other.home if other.cards else hand.lap)
        let_go = max(hand.free, other.free) if other.cards else hand.free
        hand.become(Pose(hand.pose.fingertips, resting=True), let_go + STOP_SECONDS[0])
        if other.cards:
            other.free = hand.free

    def _grip(self, things: Sequence[Thing]) -> Point:
        short = self._random.uniform(GRIP, 1.5 * OVERHANG) if things[0].kind is Kind.CARD else 0
        # What lies at the very edge is still gripped over the table.
        return self.hand.short_of(middle(things), min(short, self.hand.chair.forward(middle(things)) / 2))

    def _reach(self, pose: Pose, not_before: float = 0.0) -> Stroke:
        hand, random, (least, most) = self.hand, self._random, REACH_SECONDS
        way = distance(hand.pose.fingertips, pose.fingertips)
        seconds = least + (most - least) * way / LONGEST_REACH + random.uniform(0, DAWDLE)
        seconds = min(seconds, most)
        start = max(hand.free, not_before - seconds)
        arc = random.uniform(*ARC) * min(way / HANDFUL, 1)
        hand.add(Stroke(start, start + seconds, hand.pose, pose, arc, random.gauss(0, BOW * way)))
        return hand.strokes[-1]
