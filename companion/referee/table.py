"""The table as a referee knows it: the camera's view, with what players have said of it."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

from companion.referee.marks import SAME_PLACE, Marks
from companion.referee.places import lengths_apart, nearest_within
from vision.facts import BACK
from vision.view import Activity, Lying, TableView

RESTING_S = 1.5
"""An arm that has not moved for this long is resting, and brings no card."""
AT_HAND = 1.0
"""Card lengths from a card's centre within which a hand may be adding to it."""
REMEMBERED = 200
"""Views, which is several seconds' worth from the quickest camera."""


class Table:
    def __init__(self, notes: Any) -> None:
        self.marks = Marks(notes)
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
        self.ms = 0.0
        self._stirred_at = -RESTING_S
        self._lately: deque[tuple[float, TableView]] = deque(maxlen=REMEMBERED)

    def see(self, view: TableView) -> None:
        last, before = self.view, self.everything
        self.fresh = last is None or last.run != view.run
        if last is None or self.fresh:
            self.marks.forget_ids()
        else:
            self.now += max(0.0, view.at - last.at)
        if view.unsettled != (last.unsettled if last else ()) or not last or last.activity != view.activity:
            self._stirred_at = self.now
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
    def reading(self) -> bool:
        return self.view is not None and self.view.activity is Activity.READING

    @property
    def busy(self) -> bool:
        """Whether a card may be on its way."""
        arm = self.view is not None and self.view.activity is Activity.HAND
        return self.reading or (arm and not self.lasted(self._stirred_at, RESTING_S))

    def lasted(self, since: float, seconds: float) -> bool:
        """Whether a wait is over. Nothing is worth waiting for while the camera is off."""
        return self.view is None or self.now - since >= seconds - 1e-6

    def apart(self, card: Lying, other: Lying) -> float:
        """In card lengths, centre to centre."""
        return lengths_apart(card, other.centre, self.view.aspect if self.view else 1.0)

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
