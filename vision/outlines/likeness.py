"""Whether two straightened cards are the same print, either way up."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.facts import Picture

Sketch = NDArray[np.float32]
"""A card's shapes at a small fixed size, with its lighting taken out."""

_SIZE = 48, 72
_CELL = 12

WORTH_ALIGNING = 0.35
"""The correlation that one print reaches with itself, even when it is cropped a border's width otherwise."""

SAME_IN_EVERY_PART = 0.6
"""The correlation in the worst parts. Cards that only share a frame agree on the whole, but not there."""


def sketch(card: Picture) -> Sketch:
    standing = card if card.shape[0] >= card.shape[1] else np.ascontiguousarray(np.rot90(card))
    small = cv2.resize(standing, _SIZE, interpolation=cv2.INTER_AREA).astype(np.float32)
    shapes = cv2.GaussianBlur(small, (0, 0), 0.9) - cv2.GaussianBlur(small, (0, 0), 4)
    return np.asarray(shapes / (shapes.std() + 1e-3), np.float32)


def same_print(one: Sketch, other: Sketch) -> bool:
    return any(_agree(one, np.ascontiguousarray(way)) for way in (other, other[::-1, ::-1]))


def _agree(one: Sketch, other: Sketch) -> bool:
    if _correlation(one[6:-6, 6:-6], other[6:-6, 6:-6]) < WORTH_ALIGNING:
        return False
    stop = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 1e-3
    greys = [np.ascontiguousarray(each.mean(axis=2)) for each in (one, other)]
    middle = np.zeros(_SIZE[::-1], np.uint8)
    middle[4:-4, 4:-4] = 1
    try:
        start = np.eye(2, 3, dtype=np.float32)
        warp = cv2.findTransformECC(greys[0], greys[1], start, cv2.MOTION_AFFINE, stop, middle, 1)[1]
    except cv2.error:
        return False
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    aligned = np.asarray(
        cv2.warpAffine(other, warp, _SIZE, flags=flags, borderMode=cv2.BORDER_REPLICATE), np.float32
    )
    parts = [
        _correlation(one[y : y + _CELL, x : x + _CELL], aligned[y : y + _CELL, x : x + _CELL], plain=0.05)
        for y in range(6, _SIZE[1] - _CELL, _CELL)
        for x in range(6, _SIZE[0] - _CELL, _CELL)
    ]
    return min(parts) > SAME_IN_EVERY_PART


def _correlation(one: Sketch, other: Sketch, plain: float = 1e-6) -> float:
    """`plain` is the energy below which two parts agree by both being blank."""
    return float((2 * (one * other).mean() + plain) / ((one * one).mean() + (other * other).mean() + plain))
