"""The types that describe one picture: its pixels, places in it, and the cards and counters found there."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
"""Rows, columns, and blue, green, red."""

Point = tuple[float, float]
Quad = tuple[Point, Point, Point, Point]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom in pixels; right and bottom lie just outside."""

BACK = "back"
"""The face of a card that lies face down."""


@dataclass(frozen=True, slots=True)
class Card:
    """One physical card in a picture."""

    face: str
    sure: bool
    corners: Quad
    """The face's top left, top right, bottom right and bottom left, in the picture's pixels."""
    others: tuple[str, ...] = ()
    """What else it might be, the likeliest first."""


@dataclass(frozen=True, slots=True)
class Count:
    """The counters in a picture."""

    count: int
    sure: bool
