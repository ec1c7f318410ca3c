"""A card that is being followed, and whether it still looks as it did. Places are the flat table's pixels."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

import cv2
import numpy as np

from vision.facts import Card, Picture, Point, Quad
from vision.layout import WHOLE
from vision.view import TableCard
from vision.watching.plane import Patch, TopView, homography, transformed_quad
from vision.watching.shapes import Array, as_quad, centre, filled, sides

SAME_PLACE = 0.12
"""Card lengths. Two cards that lay as close as this would look like one."""
COVERED = 0.15
"""The share of a card that something must cover, to be why it cannot be read."""
PARTLY_SHOWS, PLAINLY_SHOWS = 0.25, 0.7
"""The share of a card that must look as it did for it to be lying under something: as a rule, and
when a card that has just been found may be this one."""
CELLS, CELL = 5, 10
"""A card's look is compared in this many rows and columns of cells, each so many pixels wide."""
ALIKE = 0.75
"""The correlation of a cell that still shows the same print."""

_keys = count()


@dataclass(frozen=True, eq=False, slots=True)
class TrackedCard:
    """A card that lies on the table, or may be in a hand."""

    card: Card
    look: Picture
    """The card, straightened, as it was when read."""
    key: int = field(default_factory=_keys.__next__)
    """The same for as long as it is in view."""
    id: int | None = None
    """Given once it is known to lie on the table."""
    since: float = 0.0
    """When it came to rest."""
    rested_at: Point = 0.0, 0.0
    """Where its centre was then."""
    reach: Point | None = None
    ms: float = 0.0
    """The CPU time of the reading that found it."""
    hidden: bool = False
    """It could not be found, and something covers its place."""

    @property
    def length(self) -> float:
        return max(sides(self.card.corners))

    def as_lying(self, flat: TopView) -> TableCard:
        card, corners = self.card, flat.in_units(self.card.corners)
        return TableCard(self.id or 0, card.face, card.sure, corners, self.since, card.others, self.reach)

    def distance_to(self, card: Card) -> float:
        """In card lengths."""
        return math.dist(centre(self.card.corners), centre(card.corners)) / self.length

    def is_repeated_by(self, card: Card) -> bool:
        apart = max(map(math.dist, card.corners, self.card.corners))
        return card.face == self.card.face and apart < SAME_PLACE * self.length

    def shows_in(self, patch: Patch, neighbours: Iterable[Quad] = ()) -> float:
        """The share of the card, where no neighbour overlaps it, that looks as it did."""
        height, width = self.look.shape[:2]
        before, now = _cells(self.look), _cells(patch.straightened(self.card, (width, height)))
        agreement = (before * now).sum(1) / np.sqrt((before**2).sum(1) * (now**2).sum(1) + 1e-6)
        to_cells = homography(self.card.corners, as_quad(np.array(WHOLE) * (CELLS + 1) - 0.5))
        covered = filled(
            (CELLS * CELL, CELLS * CELL), (transformed_quad(quad, to_cells) for quad in neighbours), CELL
        )
        free = (_by_cell(covered).mean(1) < 0.2) & (before.std(1) > 2)
        alike = int((agreement[free] > ALIKE).sum())
        return alike / int(free.sum()) if alike >= 3 else 0.0


def _cells(look: Picture) -> Array:
    """Fine detail by cell, without the margin, which is alike on every card."""
    side = (CELLS + 1) * CELL
    grey = cv2.resize(cv2.cvtColor(look, cv2.COLOR_BGR2GRAY), (side, side), interpolation=cv2.INTER_AREA)
    detail = grey.astype(np.float32) - cv2.blur(grey.astype(np.float32), (7, 7))
    cells = _by_cell(detail[CELL // 2 : -CELL // 2, CELL // 2 : -CELL // 2])
    return np.asarray(cells - cells.mean(1, keepdims=True))


def _by_cell(square: Array) -> Array:
    return square.reshape(CELLS, CELL, CELLS, CELL).swapaxes(1, 2).reshape(CELLS**2, CELL**2)
