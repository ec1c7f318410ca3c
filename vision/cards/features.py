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

    def only(self, chosen: Array) -> "Features":
        return Features(self.places[chosen], self.arrows[chosen], self.descriptors[chosen])


def find_features(picture: Array, scale: float, most: int, wanted: Array | None = None) -> Features:
    """Look at `picture` resized by `scale`, where the mask `wanted` (of any size) is set.

    Places and sizes are in the pixels of `picture`.
    """
    rows, columns = picture.shape[:2]
    size = max(1, round(columns * scale)), max(1, round(rows * scale))
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    mask = None if wanted is None else cv2.resize(wanted, size, interpolation=cv2.INTER_NEAREST)
    sift = cv2.SIFT.create(0, 3, FAINTEST, 10, 1.6, cv2.CV_8U, True)
    points, descriptors = sift.detectAndCompute(grey, mask)  # type: ignore[arg-type]
    if not points:
        return Features(np.zeros(0, np.complex64), np.zeros(0, np.complex64), np.zeros((0, 128), np.uint8))
    x, y, sizes, angles, strengths = np.array([(*p.pt, p.size, p.angle, p.response) for p in points]).T
    places = (x + 0.5) * columns / size[0] - 0.5 + 1j * ((y + 0.5) * rows / size[1] - 0.5)
    arrows = sizes / scale * np.exp(1j * np.radians(angles))
    found = Features(places.astype(np.complex64), arrows.astype(np.complex64), descriptors)
    return found if len(found) <= most else found.only(_rationed(x, y, strengths * sizes)[:most])


def _rationed(x: Array, y: Array, strengths: Array) -> Array:
    """An order that takes the best feature of every square before the second best of any."""
    squares = y // SPREAD * (x.max() + 1) + x // SPREAD
    order = np.lexsort((-strengths, squares))
    ranks = np.arange(len(order)) - np.searchsorted(squares[order], squares[order])
    return order[np.lexsort((-strengths[order], ranks))]
