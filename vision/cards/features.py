"""Local features: small marks that can be found again at any size and angle."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.flat import Array

FAINTEST = 0.012
"""SIFT's contrast threshold. Far below its default, as worn cards in dim rooms have little contrast."""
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
    sift = cv2.SIFT.create(0, 3, FAINTEST, 10, 1.6, cv2.CV_8U, True)
    points, descriptors = sift.detectAndCompute(grey, None)  # type: ignore[call-overload]
    if not points:
        nowhere = np.zeros(0, np.complex64)
        return Features(nowhere, nowhere, np.zeros((0, 128), np.uint8)), np.zeros(0)
    table = np.array([(*point.pt, point.size, point.angle, point.response) for point in points])
    order = _rationed(table[:, 0], table[:, 1], table[:, 2] * table[:, 4])[:most]
    x, y, sizes, angles, strengths = table[order].T
    places = (x + 0.5) * columns / size[0] - 0.5 + 1j * ((y + 0.5) * rows / size[1] - 0.5)
    arrows = sizes / scale * np.exp(1j * np.radians(angles))
    return Features(places.astype(np.complex64), arrows.astype(np.complex64), descriptors[order]), strengths


def _rationed(x: Array, y: Array, strengths: Array) -> Array:
    """An order that takes the best feature of every square before the second best of any."""
    squares = y // SPREAD * (x.max() + 1) + x // SPREAD
    order = np.lexsort((-strengths, squares))
    ranks = np.arange(len(order)) - np.searchsorted(squares[order], squares[order])
    return order[np.lexsort((-strengths[order], ranks))]
