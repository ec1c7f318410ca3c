"""Measures from the cards that lie flat how large a card looks, and the table's true shape."""

import math
from collections import deque
from collections.abc import Iterable
from statistics import median

import cv2
import numpy as np

from vision.facts import Card, Quad
from vision.watching.plane import TopView
from vision.watching.shapes import Mask, sides

USUAL_CARD = 1 / 13
"""Of the table's longer side: a guess for judging areas until a card has been seen."""
ASKEW = math.radians(20)
"""A card turned less than this keeps its right angles however the table is stretched."""
STRETCHED = 0.04
"""How far out the table's aspect must be before it is corrected. One card gives it to about half this."""
MOST_STRETCH = 1.5
"""No lens puts the aspect further out than this; a card that says so is bent or misfitted."""


class CardSizeGauge:
    """A card's length, in table widths: the one that it was given, until sure cards have been measured."""

    def __init__(self, given: float | None) -> None:
        self._given = given
        self._lengths: deque[float] = deque(maxlen=15)
        self._areas: deque[float] = deque(maxlen=15)
        self._aspects: deque[float] = deque(maxlen=15)

    @property
    def measured(self) -> float | None:
        return median(self._lengths) if self._lengths else None

    @property
    def known(self) -> float | None:
        return self.measured or self._given

    def length_on(self, table: Mask) -> float:
        """A card's likely length in the pixels of that map of the table."""
        return float(self.known * table.shape[1] if self.known else USUAL_CARD * max(table.shape))

    def size_ratio(self, card: Card, flat: TopView) -> float | None:
        """How many times longer than a lying card it looks. By area, it holds on a stretched table too."""
        if self._areas:
            return math.sqrt(_area(flat.in_units(card.corners)) / median(self._areas))
        # Until cards have shown a slanted table's true shape, their length depends on how they are turned.
        return (
            max(sides(card.corners)) / flat.width / self._given
            if self._given and not flat.plane.slanted
            else None
        )

    def learn(self, lying: Iterable[Card], flat: TopView) -> None:
        if quads := [card.corners for card in lying if card.sure]:
            self._lengths.append(median(max(sides(quad)) for quad in quads) / flat.width)
            self._areas.append(median(_area(flat.in_units(quad)) for quad in quads))
            self._aspects.extend(flat.plane.aspect / stretch for quad in quads if (stretch := _stretch(quad)))

    def better_aspect(self, flat: TopView) -> float | None:
        """The table's aspect that gives cards right angles, if the present one does not."""
        if not self._aspects or not flat.plane.slanted:
            return None
        aspect = median(self._aspects)
        return aspect if abs(aspect / flat.plane.aspect - 1) > STRETCHED else None

    def forget_measurements(self) -> None:
        self._given = self.known
        self._lengths.clear()
        self._areas.clear()


def _area(quad: Quad) -> float:
    return cv2.contourArea(np.array(quad, np.float32))


def _stretch(quad: Quad) -> float | None:
    """By how much to multiply heights to make this a rectangle."""
    first, second, third, fourth = np.array(quad)
    across, down = second - first + third - fourth, fourth - first + third - second
    if not ASKEW < math.atan2(abs(across[1]), abs(across[0])) < math.pi / 2 - ASKEW or not down[1]:
        return None
    squared = -across[0] * down[0] / (across[1] * down[1])
    return math.sqrt(squared) if MOST_STRETCH**-2 < squared < MOST_STRETCH**2 else None
