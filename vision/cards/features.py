"""Finds SIFT features: small marks that can be found again at any size and angle."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product

import cv2
import numpy as np

from vision.cards.flat import Array
from vision.cores import map_in_threads

Span = tuple[int, int]

FAINTEST = 0.012
"""SIFT's contrast threshold. Far below its default, as worn cards in dim rooms have little contrast."""
TILE, OVERLAP = 280, 16
"""Pixels. SIFT takes some 250 bytes a pixel, so it is given pieces, which cores can share."""
SPREAD = 24
"""Pixels. Features are rationed by squares of this size, so that a loud cloth cannot take them all."""


@dataclass(frozen=True, slots=True)
class Features:
    """The SIFT features of one picture. Each array has one row for each feature."""

    places: Array
    """Complex: x + iy."""
    arrows: Array
    """Complex: each feature's size and direction."""
    descriptors: Array
    """SIFT's 128 bytes for each."""

    def __len__(self) -> int:
        return len(self.places)


def find_features(picture: Array, scale: float, most: int, fineness: float = 1) -> tuple[Features, Array]:
    """The features of `picture` when resized by `scale`, the most telling first, and the contrast of each.

    Places and sizes are in the pixels of `picture`. A `fineness` below 1 looks for features of the same
    sizes on a coarser grid, which is quicker and places them less well.
    """
    scale *= fineness
    rows, columns = picture.shape[:2]
    size = max(1, round(columns * scale)), max(1, round(rows * scale))
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    down, across = (np.linspace(0, side, -(-side // TILE) + 1).astype(int).tolist() for side in grey.shape)
    tiles = map_in_threads(partial(_in_tile, grey, fineness), list(product(pairwise(down), pairwise(across))))
    table, descriptors = (np.concatenate(parts) for parts in zip(*tiles, strict=True))
    order = _spread_out_order(table[:, 0] / fineness, table[:, 1] / fineness, table[:, 2] * table[:, 4])[
        :most
    ]
    x, y, sizes, angles, strengths = table[order].T
    places = (x + 0.5) * columns / size[0] - 0.5 + 1j * ((y + 0.5) * rows / size[1] - 0.5)
    arrows = sizes / scale * np.exp(1j * np.radians(angles))
    return Features(places.astype(np.complex64), arrows.astype(np.complex64), descriptors[order]), strengths


def _in_tile(grey: Array, fineness: float, spans: tuple[Span, Span]) -> tuple[Array, Array]:
    """A tile's rows of x, y, size, angle and contrast, and their descriptors."""
    (top, bottom), (left, right) = spans
    x, y = max(0, left - OVERLAP), max(0, top - OVERLAP)
    tile = grey[y : bottom + OVERLAP, x : right + OVERLAP]
    core = np.zeros_like(tile)
    core[top - y : bottom - y, left - x : right - x] = 1
    sift = cv2.SIFT.create(0, 3, FAINTEST, 10, 1.6 * fineness, cv2.CV_8U, True)
    points, descriptors = sift.detectAndCompute(tile, core)
    rows = [(*point.pt, point.size, point.angle, point.response) for point in points]
    table = np.array(rows).reshape(-1, 5) + np.array([x, y, 0, 0, 0])
    return table, descriptors if points else np.zeros((0, 128), np.uint8)


def _spread_out_order(x: Array, y: Array, strengths: Array) -> Array:
    """An order that takes the best feature of every square before the second best of any."""
    squares = y // SPREAD * (x.max(initial=0) + 1) + x // SPREAD
    order = np.lexsort((-strengths, squares))
    ranks = np.arange(len(order)) - np.searchsorted(squares[order], squares[order])
    return order[np.lexsort((-strengths[order], ranks))]
