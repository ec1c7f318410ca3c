"""The table as a referee knows it: the camera's view, with what players have said of it."""

import math
from collections import deque
from collections.abc import Iterable, Sequence

from companion.match import Clock
from companion.referee.marks import SAME_PLACE, Mark, PlayerMarks
from companion.referee.places import lengths_apart, nearest_within, reachers
from companion.rules.moves import Seat
from vision.facts import BACK, Point
from vision.view import Activity, Lying, TableView, Visit

RESTING_S = 1.5
"""An arm that has not moved for this long is resting, and brings no card."""
AT_HAND = 1.0
"""Card lengths from a card's centre within which a hand may be adding to it."""
HAND_OFF_S = 0.5
"""A card is down for about this long before the hand has left it at rest."""
MOVING_S = 1.0
"""A card that is pushed to another place is read there within this time."""
CARRIED_S = 3.0
"""Or within this, while an arm is still about."""
REACHED = 1.1
"""Card lengths from a card's centre within which a hand that stopped may have been on it."""
LET_GO_S = 1.0
"""A visit that ended longer than this before a card came to rest did not bring it."""
GAP_S = 0.01
"""What a gap in watching counts for, so that all that is seen after it comes later than all before."""
STALLED_S = 3.0
"""On the app's own clock. A camera that sends nothing for this long is not waited for."""
REMEMBERED = 200
"""Views, which is several seconds' worth from the quickest camera."""


class WatchedTable:
    def __init__(self, marks: Sequence[Mark], seats: Sequence[Point], clock: Clock) -> None:
        self.marks, self.seats = PlayerMarks(marks), seats
        self.view: TableView | None = None
        """None while the camera is off."""
        self.now = 0.0
        """Seconds for which the table has been watched."""
        self.fresh = False
        """This view is the first after a gap, in which anything may have happened."""
        self.cards: list[Lying] = []
        """The face-up cards that count, under the names that players gave them."""
        self.ignored: list[Lying] = []
        self.taken: list[Lying] = []
        """The face-up cards that left with this view."""
        self.backs: list[Lying] = []
        self.new_visits: list[Visit] = []
        """Those that this view is the first to report."""
        self.ms = 0.0
        self._clock, self._seen_at = clock, clock()
        self._stirred_at, self._calm_at = -RESTING_S, 0.0
        self._visits: deque[tuple[int, int]] = deque(maxlen=REMEMBERED)
        self._lately: deque[tuple[float, TableView]] = deque(maxlen=REMEMBERED)

    def see(self, view: TableView) -> None:
        last, before = self.view, self.everything
        self._calm_at = self._calm_at if self.busy else self.now
        self.fresh = last is None or last.run != view.run
        if last is None or self.fresh:
            self.marks.forget_ids()
            self.now += GAP_S
        else:
            self.now += max(0.0, view.at - last.at)
        if view.unsettled != (last.unsettled if last else ()) or not last or last.activity != view.activity:
            self._stirred_at = self.now
        self.new_visits = [visit for visit in view.visits if (view.run, visit.id) not in self._visits]
        self._visits.extend((view.run, visit.id) for visit in self.new_visits)
        self.backs, self._seen_at = [card for card in view.cards if card.face == BACK], self._clock()
        self._lately.append((self.now, view))
        self.view, self.ms = view, round(view.ms, 1) or self.ms
        self.marks.follow([card for card in view.cards if card.face != BACK], view.aspect, self.now)
        self._sort()
        ids = {card.id for card in self.everything}
        self.taken = [card for card in before if card.id not in ids]

    def blind(self) -> None:
        self.view, self.cards, self.ignored, self.taken = None, [], [], []

    @property
    def everything(self) -> list[Lying]:
        return self.cards + self.ignored

    @property
    def aspect(self) -> float:
        return self.view.aspect if self.view else 1.0

    @property
    def reading(self) -> bool:
        return self.view is not None and self.view.activity is Activity.READING

    @property
    def busy(self) -> bool:
        """Whether a card may be on its way."""
        arm = self.view is not None and self.view.activity is Activity.HAND
        return self.reading or (arm and not self.lasted(self._stirred_at, RESTING_S))

    def lasted(self, since: float, seconds: float) -> bool:
        """Whether a wait is over. Nothing is worth waiting for while the camera is off."""
        stalled = self._clock() - self._seen_at >= STALLED_S
        return self.view is None or stalled or self.now - since >= seconds - 1e-6

    def handled_at(self, at_rest: float) -> float:
        """When cards that were at rest by then were put down or taken: not while all was still calm."""
        return min(at_rest, max(at_rest - HAND_OFF_S, self._calm_at + 1e-3))

    def arm_at(self, card: Lying) -> tuple[Seat, ...]:
        """Who may have brought it."""
        visit = self.visit_with(card)
        return self.whose_arm(card.reach or (visit.entry if visit else None))

    def stays_away(self, since: float) -> bool:
        """Whether cards that left then were taken up, and not merely moved."""
        return self.lasted(since, CARRIED_S if self.busy else MOVING_S)

    def time_of(self, visit: Visit) -> float:
        """When the hand was there, on the clock of `now`."""
        return self.time((visit.at + visit.until) / 2)

    def time(self, on_the_cameras_clock: float) -> float:
        return self.now - max(0.0, self.view.at - on_the_cameras_clock) if self.view else self.now

    def visits_to(self, cards: Sequence[Lying]) -> list[Visit]:
        """The recent visits that reached any of these cards, the oldest first."""
        visits = self.view.visits if self.view else ()
        return [each for each in visits if any(self.reached(each, card) for card in cards)]

    def visit_with(self, card: Lying) -> Visit | None:
        """The one that brought it, if that has been reported."""
        return next(
            (each for each in reversed(self.visits_to([card])) if each.until > card.since - LET_GO_S), None
        )

    def reached(self, visit: Visit, card: Lying) -> bool:
        return lengths_apart(card, visit.reached, self.aspect) <= REACHED

    def whose_arm(self, entry: Point | None) -> tuple[Seat, ...]:
        return tuple(reachers(entry, self.seats))

    def apart(self, card: Lying, other: Lying) -> float:
        """In card lengths, centre to centre."""
        return lengths_apart(card, other.centre, self.aspect)

    def near(self, card: Lying, others: Iterable[Lying], lengths: float) -> bool:
        return any(self.apart(card, other) <= lengths for other in others)

    def in_place_of(self, card: Lying) -> Lying | None:
        """The same card, however it is read now."""
        same = (other for other in self.everything if other.id == card.id and not self.fresh)
        placed = (other for other in self.everything if self.apart(card, other) <= SAME_PLACE / 2)
        return next(same, None) or next(placed, None)

    def stirring_at(self, cards: Sequence[Lying]) -> bool:
        return self.view is not None and _stirs(self.view, cards, AT_HAND)

    def unsettled_for(self, cards: Sequence[Lying]) -> float:
        """Seconds for which the place of these cards had not been at rest, before this view."""
        calm = (
            at for at, view in reversed(self._lately) if at < self.now and not _stirs(view, cards, SAME_PLACE)
        )
        return self.now - next(calm, -math.inf)

    def ignore(self, cards: Iterable[Lying], *, loose: bool = False) -> None:
        for card in self._as_read(cards):
            self.marks.put(card, loose=loose)
        self._sort()

    def ignore_face(self, face: str, copies: int) -> None:
        if self.view is None:
            for _ in range(copies):
                self.marks.expect(face)
        self.ignore(card for card in self.cards if card.face == face)

    def name(self, cards: Iterable[Lying], face: str) -> list[Lying]:
        """Take these cards for `face` from now on. Returns those that the camera did not know so."""
        misread = [card for card in self._as_read(cards) if card.face != face or not card.sure]
        for card in misread:
            self.marks.put(card, means=face)
        self._sort()
        return misread

    def heed(self, cards: Iterable[Lying]) -> None:
        for card in cards:
            self.marks.remove(card)
        self._sort()

    def _as_read(self, cards: Iterable[Lying]) -> list[Lying]:
        ids = {card.id for card in cards}
        return [card for card in self.view.cards if card.id in ids] if self.view else []

    def _sort(self) -> None:
        self.cards, self.ignored = [], []
        for card in self.view.cards if self.view else ():
            if card.face != BACK:
                mark = self.marks.of(card)
                (self.ignored if mark and not mark.means else self.cards).append(self.marks.read(card))


def _stirs(view: TableView, cards: Sequence[Lying], lengths: float) -> bool:
    return any(
        lengths_apart(card, nearest_within(card, quad), view.aspect) <= lengths
        for card in cards
        for quad in view.unsettled
    )
