"""Checking a pack: which cards are present, missing or extra, over as many batches as the table needs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from msgspec.structs import replace as amended

from companion.packs.changes import as_stored, set_missing
from companion.packs.description import BACK
from companion.packs.pack import Pack
from vision.facts import Card, Picture
from vision.outlines import find_cards
from vision.outlines.quads import area, clockwise, shared_area, sides

UNMOVED = 0.025
"""Of a card's length, about 2 mm. Nobody lays a second copy so exactly where the first one was."""


@dataclass(frozen=True, slots=True)
class Batch:
    cards: tuple[Card, ...]
    """Everything that was seen."""
    counted: tuple[str, ...]
    """The sure cards that were not lying there already."""
    strangers: int
    """Things of a card's size and shape that are no card of this pack."""

    @property
    def unsure(self) -> tuple[str, ...]:
        return tuple(card.face for card in self.cards if not card.sure and card.face != BACK)

    @property
    def face_down(self) -> int:
        return sum(card.face == BACK for card in self.cards)


@dataclass(slots=True)
class PackCheck:
    pack: Pack
    batches: list[Batch] = field(default_factory=list)
    by_hand: dict[str, int] = field(default_factory=dict)
    """The owner's own count of a face, which overrules the camera's."""

    def add(self, cards: Sequence[Card], picture: Picture | None = None) -> Batch:
        """Count one more batch. With its picture, cards from other packs are noticed too."""
        before = [card for card in self.batches[-1].cards if card.sure] if self.batches else []
        sure = [card for card in cards if card.sure and card.face != BACK]
        new = [card.face for card in sure if not any(_unmoved(card, other) for other in before)]
        self.batches.append(
            Batch(tuple(cards), tuple(new), 0 if picture is None else _strangers(picture, cards))
        )
        return self.batches[-1]

    def undo(self) -> None:
        del self.batches[-1:]

    @property
    def seen(self) -> dict[str, int]:
        counted = Counter(face for batch in self.batches for face in batch.counted)
        return {face.id: self.by_hand.get(face.id, counted[face.id]) for face in self.pack.description.faces}

    @property
    def present(self) -> int:
        return self.pack.description.cards - sum(self.missing.values())

    @property
    def missing(self) -> dict[str, int]:
        return {face: -over for face, over in self._over().items() if over < 0}

    @property
    def extra(self) -> dict[str, int]:
        return {face: over for face, over in self._over().items() if over > 0}

    @property
    def outcome(self) -> Pack:
        """The pack as `save` would leave it, for its `without` and `take_out`."""
        return replace(self.pack, manifest=amended(self.pack.manifest, missing=self.missing))

    def save(self) -> Pack:
        return set_missing(self.pack, dict.fromkeys(as_stored(self.pack).missing, 0) | self.missing)

    def _over(self) -> dict[str, int]:
        seen = self.seen
        return {face.id: seen[face.id] - face.copies for face in self.pack.description.faces}


def _unmoved(card: Card, other: Card) -> bool:
    shift = np.abs(np.subtract(card.corners, other.corners)).max()
    return card.face == other.face and bool(shift < UNMOVED * max(sides(card.corners)))


def _strangers(picture: Picture, cards: Sequence[Card]) -> int:
    if not cards:
        return 0
    known = [clockwise(np.array(card.corners, np.float32)) for card in cards]
    usual = float(np.median([area(corners) for corners in known]))
    outlines = [np.array(each, np.float32) for each in find_cards(picture, len(cards))]
    sized = [each for each in outlines if 0.7 < area(each) / usual < 1.4]
    return sum(all(shared_area(each, corners) < 0.2 * usual for corners in known) for each in sized)
