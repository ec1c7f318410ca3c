"""The cards on the table, and how a new reading is squared with them. Places are the flat table's pixels."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from vision.facts import Card, Picture, Point, Quad
from vision.layout import WHOLE
from vision.watching.plane import Patch, carried, homography
from vision.watching.shapes import Array, as_quad, centre, filled, sides

NUDGE = 1.2
"""Card lengths. The same face this near to where one has vanished is the same card."""
SAME_PLACE = 0.15
"""Card lengths."""
REPEAT = 0.1
"""Card lengths. Two cards of one face that lay as close as this would look like one."""
CELLS, CELL = 5, 10
"""A card's look is compared in this many rows and columns of cells, each so many pixels wide."""
ALIKE = 0.75
"""The correlation of a cell that still shows the same print."""


@dataclass(frozen=True, slots=True)
class Steady:
    """A card has kept still `since`, and its centre was at `place` when `marked`."""

    since: float
    marked: float
    place: Point

    @classmethod
    def from_now(cls, at: float, card: Card) -> "Steady":
        return cls(at, at, centre(card.corners))


@dataclass(eq=False, slots=True)
class Sighting:
    """A card in view: lying, or perhaps held."""

    card: Card
    look: Picture
    """The card, straightened, as it was when read."""
    reach: Point | None = None
    id: int | None = None
    """Given once it is known to lie on the table."""
    since: float = 0.0
    patience: float = 0.0
    """Seconds for which it must keep still before it counts as lying."""
    steady: Steady | None = None
    follows_held: bool = False
    """It was found where a held card has just been lost."""
    hidden: bool = False

    @property
    def length(self) -> float:
        return max(sides(self.card.corners))

    @property
    def strayed(self) -> float:
        """Card lengths from where it was last marked."""
        return math.dist(centre(self.card.corners), self.steady.place) / self.length if self.steady else 0.0

    def has_kept_still(self, at: float) -> bool:
        return self.steady is not None and at - self.steady.since >= self.patience

    def distance_to(self, card: Card) -> float:
        """In card lengths."""
        return math.dist(centre(self.card.corners), centre(card.corners)) / self.length

    def is_repeated_by(self, card: Card) -> bool:
        apart = max(map(math.dist, card.corners, self.card.corners))
        return card.face == self.card.face and apart < REPEAT * self.length

    def move_to(self, new: "Sighting") -> None:
        """Follow a nudge. A card that was read surely is no less sure for being half covered now."""
        keeps_name = self.card.sure and not new.card.sure and self.distance_to(new.card) < NUDGE / 2
        self.card = replace(self.card, corners=new.card.corners) if keeps_name else new.card
        self.look, self.hidden = new.look, False

    def shows_in(self, patch: Patch, neighbours: Iterable[Quad] = ()) -> float:
        """The share of the card, where no neighbour overlaps it, that looks as it did."""
        height, width = self.look.shape[:2]
        before, now = _cells(self.look), _cells(patch.straightened(self.card, (width, height)))
        agreement = (before * now).sum(1) / np.sqrt((before**2).sum(1) * (now**2).sum(1) + 1e-6)
        to_cells = homography(self.card.corners, as_quad(np.array(WHOLE) * (CELLS + 1) - 0.5))
        covered = filled((CELLS * CELL, CELLS * CELL), (carried(quad, to_cells) for quad in neighbours), CELL)
        free = (_by_cell(covered).mean(1) < 0.2) & (before.std(1) > 2)
        alike = int((agreement[free] > ALIKE).sum())
        return alike / int(free.sum()) if alike >= 3 else 0.0


class Spread:
    def __init__(self, first_id: int) -> None:
        self.sightings: list[Sighting] = []
        self._ids = count(first_id)

    def lay(self, sighting: Sighting, at: float) -> None:
        sighting.id, sighting.since = next(self._ids), at

    @property
    def lying(self) -> list[Sighting]:
        return [seen for seen in self.sightings if seen.id is not None]

    @property
    def held(self) -> list[Sighting]:
        return [seen for seen in self.sightings if seen.id is None]


def nudges(missing: list[Sighting], found: list[Sighting]) -> list[tuple[Sighting, Sighting]]:
    """Match cards that are not where they were with finds of the same face, nearest first."""
    candidates = [(old, new) for old in missing for new in found if old.card.face == new.card.face]
    pairs: list[tuple[Sighting, Sighting]] = []
    for old, new in sorted(candidates, key=lambda pair: pair[0].distance_to(pair[1].card)):
        if old.distance_to(new.card) <= NUDGE and not any(old is a or new is b for a, b in pairs):
            pairs.append((old, new))
    return pairs


def _cells(look: Picture) -> Array:
    """Fine detail by cell, without the margin, which is alike on every card."""
    side = (CELLS + 1) * CELL
    grey = cv2.resize(cv2.cvtColor(look, cv2.COLOR_BGR2GRAY), (side, side), interpolation=cv2.INTER_AREA)
    detail = grey.astype(np.float32) - cv2.blur(grey.astype(np.float32), (7, 7))
    cells = _by_cell(detail[CELL // 2 : -CELL // 2, CELL // 2 : -CELL // 2])
    return np.asarray(cells - cells.mean(1, keepdims=True))


def _by_cell(square: Array) -> Array:
    return square.reshape(CELLS, CELL, CELLS, CELL).swapaxes(1, 2).reshape(CELLS**2, CELL**2)
