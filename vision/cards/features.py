"""Local features: small marks that can be found again at any size and angle."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

import cv2
import numpy as np

from vision.cards.flat import Array

FAINTEST = 0.012
"""SIFT's contrast threshold. Far below its default, as worn cards in dim rooms have little contrast."""
TILE, OVERLAP = 520, 20
"""Pixels. SIFT takes some 250 bytes a pixel, so it is given a large picture in pieces."""
SPREAD = 24
"""Pixels. Features are rationed by squares of this size, so that a loud cloth cannot take them all."""


@dataclass(frozen=True, slots=True)
class Features:
    places: Array
    """Complex: x + iy."""
    arrows: Array
    """Complex: each feature's size and direction."""
    descriptors: Array
    """SIFT's 128 bytes for each."""

    def __len__(self) -> int:
        return len(self.places)


def find_features(picture: Array, scale: float, most: int) -> tuple[Features, Array]:
    """The features of `picture` when resized by `scale`, the most telling first, and the contrast of each.

    Places and sizes are in the pixels of `picture`.
    """
    rows, columns = picture.shape[:2]
    size = max(1, round(columns * scale)), max(1, round(rows * scale))
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    table, descriptors = (np.concatenate(parts) for parts in zip(*_by_tiles(grey), strict=True))
    order = _rationed(table[:, 0], table[:, 1], table[:, 2] * table[:, 4])[:most]
    x, y, sizes, angles, strengths = table[order].T
    places = (x + 0.5) * columns / size[0] - 0.5 + 1j * ((y + 0.5) * rows / size[1] - 0.5)
    arrows = sizes / scale * np.exp(1j * np.radians(angles))
    return Features(places.astype(np.complex64), arrows.astype(np.complex64), descriptors[order]), strengths


def _by_tiles(grey: Array) -> Iterator[tuple[Array, Array]]:
    """Each tile's rows of x, y, size, angle and contrast, and their descriptors."""
    sift = cv2.SIFT.create(0, 3, FAINTEST, 10, 1.6, cv2.CV_8U, True)
    down, across = (np.linspace(0, side, -(-side // TILE) + 1).astype(int).tolist() for side in grey.shape)
    for (top, bottom), (left, right) in product(pairwise(down), pairwise(across)):
        x, y = max(0, left - OVERLAP), max(0, top - OVERLAP)
        tile = grey[y : bottom + OVERLAP, x : right + OVERLAP]
        core = np.zeros_like(tile)
        core[top - y : bottom - y, left - x : right - x] = 1
        points, descriptors = sift.detectAndCompute(tile, core)
        rows = [
            (point.pt[0] + x, point.pt[1] + y, point.size, point.angle, point.response) for point in points
        ]
        yield np.array(rows).reshape(-1, 5), descriptors if points else np.zeros((0, 128), np.uint8)


def _rationed(x: Array, y: Array, strengths: Array) -> Array:
    """An order that takes the best feature of every square before the second best of any."""
    squares = y // SPREAD * (x.max(initial=0) + 1) + x // SPREAD
    order = np.lexsort((-strengths, squares))
    ranks = np.arange(len(order)) - np.searchsorted(squares[order], squares[order])
    return order[np.lexsort((-strengths[order], ranks))]
