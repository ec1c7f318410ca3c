"""A simulated table whose players neither hide their hands nor wait. It decides who moves when."""

import math
from collections.abc import Sequence
from operator import attrgetter
from random import Random

from companion.demo.lively.gestures import Gesture, TableChange
from companion.demo.lively.hand import MovingHand, Pose
from companion.demo.lively.timeline import Excerpt, Liveliness, Timeline
from companion.demo.lively.truth import TrueRest, Truth, face_up
from companion.demo.scene import FRAMES_A_SECOND, Scene, Setting
from companion.demo.simulated_table import Errand, Faces, SimulatedTable
from companion.demo.things import Point, Thing, between, distance, middle

PAUSE = 3.0
"""Seconds of film before the first move, and after the last."""
OVERLAP, THINKING = 0.4, 1.0
"""Seconds. A gesture begins from this long before the last hand lets go, to this long after."""
CLEARANCE = 0.2
"""Seconds between one hand letting go and the next touching anything."""
STRAIGHT_ON = 0.5
"""The chance that an empty hand goes on to its next errand without drawing back."""
OTHER_HAND = 0.5
"""The chance of using the weaker hand, when it is empty, for something on its side."""
TIDIED, NUDGE = 0.08, 12
"""The share of lays after which somebody straightens a card, and by how many pixels as a rule."""
REST_ASIDE, REST_FORWARD = (70, 300), (90, 330)
"""Pixels from the middle of a player's edge to resting fingertips: from fingers alone to a whole hand."""
REST_SECONDS = 10, 45
"""For which a hand keeps one resting place."""
ELBOW_ROOM = 170
"""Pixels that a resting arm keeps from the middle of a face-up card: it may just touch a corner."""


class LivelyTable(SimulatedTable):
    """Takes the same gestures as any table, but at its own pace, and keeps the `truth` of them."""

    def __init__(
        self,
        faces: Faces,
        players: int = 4,
        setting: Setting | None = None,
        speed: float | None = None,
        *,
        seed: int = 1,
        liveliness: Liveliness | None = None,
    ) -> None:
        super().__init__(faces, players, setting, speed)
        self._random, self._liveliness = Random(f"lively {seed}"), liveliness or Liveliness()
        self.truth = Truth()
        self.now = 0.0
        """When the latest gesture or wait ends. The film so far stops `OVERLAP` short of it."""
        self._timeline = Timeline(self.chairs, self.corners, self._liveliness, self._random)
        self._hands = [hand for pair in self._timeline.hands for hand in pair]
        self._restless = {hand: self._random.uniform(*REST_SECONDS) for hand in self._hands}
        self._going_home: tuple[Gesture, TrueRest] | None = None
        """The hand that moved last, whose way back may yet be cancelled for another errand."""
        self._straight_on = STRAIGHT_ON
        self._filmed = 0
        for hand in self._hands:
            hand.home = self._resting_place(hand, ())
            hand.become(Pose(hand.home, resting=True), 0.0)

    def scene(self, at: float) -> Scene:
        """Any moment of the film so far, under the present light."""
        return self._timeline.scene(at, self.light)

    def lay(self, seat: int, things: Sequence[Thing], rest: float = 1.0) -> None:
        earlier, random = list(filter(face_up, self.lying)), self._random
        super().lay(seat, things)
        if earlier and random.random() < TIDIED:
            card = random.choice(earlier)
            nudged = card.shifted(random.gauss(0, NUDGE), random.gauss(0, NUDGE), random.gauss(0, NUDGE / 4))
            self.move(self.nearest(card.place), [card], [nudged])

    def wave(self, seat: int, x: float, y: float, seconds: float = 0.5, rest: float = 1.0) -> None:
        self._catch_up()
        gesture = self._begin(seat, (x, y), may_go_on=False)
        gesture.stop_at((x, y), (), seconds)
        self._finish([gesture])

    def run(self, *errands: Errand, rest: float | None = 1.0) -> None:
        self._catch_up()
        self._shift_resting_hands([thing for errand in errands for thing in errand.put])
        gestures = []
        for errand in errands:
            if errand.take or errand.put:
                gesture = self._begin(errand.seat, middle(errand.put or errand.take), bool(errand.take))
                other = next(hand for hand in self._timeline.hands[errand.seat] if hand is not gesture.hand)
                gesture.run(errand, other)
                gestures.append(gesture)
        self._finish(gestures)
        self._straight_on = 1.0 if rest is None else STRAIGHT_ON

    def wait(self, seconds: float) -> None:
        self._catch_up()
        self._shift_resting_hands(())
        self.now += seconds
        self._film_to(self.now - OVERLAP)

    def _begin(self, seat: int, place: Point, may_go_on: bool) -> Gesture:
        random, (hand, other) = self._random, self._timeline.hands[seat]
        if may_go_on and self._going_home and random.random() < self._straight_on:
            last, rest = self._going_home
            if last.hand.seat == seat and rest.set_out * FRAMES_A_SECOND >= self._filmed:
                self.truth.rests.remove(rest)
                last.hand.cancel_last()
                last.changes, self._going_home = [], None
                return last
        nearer = distance(other.lap, place) < distance(hand.lap, place)
        if nearer and not other.cards and random.random() < OTHER_HAND:
            hand = other
        hand.free = max(hand.free, self.now + random.uniform(-OVERLAP, THINKING))
        return Gesture(hand, self.truth, random, self.now + CLEARANCE)

    def _finish(self, gestures: Sequence[Gesture]) -> None:
        for change in sorted(
            (each for gesture in gestures for each in gesture.changes), key=attrgetter("at")
        ):
            self._apply(change)
        self._going_home = None
        for gesture in gestures:
            assert gesture.visit
            self.now = max(self.now, gesture.visit.left)
            if (rest := gesture.rest_at(gesture.hand.home)) and len(gestures) == 1:
                self._going_home = gesture, rest
        self._film_to(self.now - OVERLAP)

    def _apply(self, change: TableChange) -> None:
        self.lying = (*(thing for thing in self.lying if thing not in change.gone), *change.come)
        self._timeline.lying.append((change.at, self.lying))

    def _catch_up(self) -> None:
        """Film what has been put on the table, or taken off it, with no arm."""
        before = self._timeline.lying[-1][1]
        if self.lying is not before:
            self.truth.take(list(set(before) - set(self.lying)), self.now)
            self.truth.put([it for it in self.lying if it not in before], None, self.now, self.now, ())
            self._timeline.lying.append((self.now, self.lying))

    def _shift_resting_hands(self, coming: Sequence[Thing]) -> None:
        """Hands make way for cards, and now and then tire of where they are."""
        cards = [thing for thing in (*self.lying, *coming) if face_up(thing)]
        for hand in self._hands:
            if self._restless[hand] > self.now and _clear(hand, hand.home, cards):
                continue
            hand.home = self._resting_place(hand, cards)
            self._restless[hand] = self.now + self._random.uniform(*REST_SECONDS)
            if not self.now:
                hand.become(Pose(hand.home, resting=True), 0.0)
                continue
            hand.free = max(hand.free, self.now - self._random.uniform(0, OVERLAP))
            Gesture(hand, self.truth, self._random).rest_at(hand.home)
            if self._going_home and self._going_home[0].hand is hand:
                self._going_home = None

    def _resting_place(self, hand: MovingHand, cards: Sequence[Thing]) -> Point:
        random = self._random
        place = hand.chair.before(hand.side * random.uniform(*REST_ASIDE), random.uniform(*REST_FORWARD))
        on_table = all(0 < along < 1 for along in place) and random.random() < self._liveliness.resting
        return place if on_table and _clear(hand, place, cards) else hand.lap

    def _film_to(self, at: float) -> None:
        if (frames := math.floor(at * FRAMES_A_SECOND) - self._filmed) > 0:
            timeline = self._timeline.since(self._filmed / FRAMES_A_SECOND)
            self._film.shots.append(Excerpt(timeline, self._filmed, frames, self.light))
            self._filmed += frames
        self._publish(self.scene(self._filmed / FRAMES_A_SECOND))


def _clear(hand: MovingHand, place: Point, cards: Sequence[Thing]) -> bool:
    """Whether a hand could rest there, with neither it nor its own cards on these."""
    if place == hand.lap:
        return True
    reach = hand.short_of(place, -ELBOW_ROOM / 2 if hand.cards else 0)
    arm = [between(hand.entry(place), reach, share) for share in (0, 0.5, 1)]
    return all(distance(card.place, point) > ELBOW_ROOM for card in cards for point in arm)
