"""The cards that still lie on the table, and that players have said to ignore."""

from collections.abc import Sequence

import msgspec

from companion.referee.places import lengths_apart
from vision.facts import Point
from vision.view import TableCard

LIFTED_S = 1.0
"""A card that is away for less was only nudged; after this, it has been taken up."""
SAME_PLACE = 0.4
"""Card lengths. Closer than butted cards ever are."""


class Mark(msgspec.Struct, omit_defaults=True):
    """One card that is to be ignored. Ids do not outlive a restart, so it has a place."""

    face: str
    """As the camera reads it."""
    place: Point | None = None
    sure: bool = True
    """A card of this face is taken for it wherever that turns up."""
    loose: bool = False
    """It is ignored only for as long as it is not part of something whole."""


class _Held:
    def __init__(self, mark: Mark, card: int | None = None) -> None:
        self.mark, self.card = mark, card
        self.missed_at: float | None = None


class PlayerMarks:
    def __init__(self, marks: Sequence[Mark]) -> None:
        self._held = [_Held(mark) for mark in marks]
        self.changed = False

    @property
    def notes(self) -> list[Mark]:
        return [held.mark for held in self._held]

    def put(self, card: TableCard, *, loose: bool = False, only_there: bool = False) -> None:
        """With `only_there`, the mark does not follow the card to another place."""
        self.remove(card)
        self._held.append(_Held(Mark(card.face, card.centre, card.sure and not only_there, loose), card.id))
        self.changed = True

    def expect(self, face: str) -> None:
        """Ignore a card of this face if there is one when the camera next looks."""
        self._held.append(_Held(Mark(face)))
        self.changed = True

    def remove(self, card: TableCard) -> None:
        self._keep([held for held in self._held if held.card != card.id])

    def of(self, card: TableCard) -> Mark | None:
        return next((held.mark for held in self._held if held.card == card.id), None)

    def forget_ids(self) -> None:
        for held in self._held:
            held.card = held.missed_at = None

    def follow(self, cards: Sequence[TableCard], aspect: float, now: float) -> None:
        """Keep each mark with its card through nudges, and let it go once the card has left."""
        free = {card.id: card for card in cards}
        lost = []
        for held in self._held:
            card = None if held.card is None else free.get(held.card)
            if card is None or (card.sure and card.face != held.mark.face):
                lost.append(held)
            else:
                _hold(held, free.pop(card.id))
        for held in lost:
            if card := _found_again(held.mark, list(free.values()), aspect):
                _hold(held, free.pop(card.id))
            else:
                held.card = None
                held.missed_at = now if held.missed_at is None else held.missed_at
        self._keep([held for held in self._held if held.missed_at is None or now - held.missed_at < LIFTED_S])

    def _keep(self, held: list[_Held]) -> None:
        self.changed |= len(held) != len(self._held)
        self._held = held


def _hold(held: _Held, card: TableCard) -> None:
    held.card, held.missed_at, held.mark.place = card.id, None, card.centre


def _found_again(mark: Mark, cards: Sequence[TableCard], aspect: float) -> TableCard | None:
    def gap(card: TableCard) -> float:
        return lengths_apart(card, mark.place, aspect) if mark.place else 0.0

    def matches(card: TableCard) -> bool:
        if gap(card) <= SAME_PLACE:
            return card.face == mark.face or (mark.place is not None and not card.sure)
        return card.face == mark.face and mark.sure

    return min(filter(matches, cards), key=gap, default=None)
