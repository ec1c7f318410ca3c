"""Small operations on masks, boxes and four-cornered shapes."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.facts import Box, Point, Quad

Mask = NDArray[np.bool_]
Array = NDArray[Any]


def grown(mask: Mask, pixels: int) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), _square(pixels))).view(np.bool_)


def shrunk(mask: Mask, pixels: int) -> Mask:
    return np.asarray(cv2.erode(mask.view(np.uint8), _square(pixels))).view(np.bool_)


def closed(mask: Mask, pixels: int) -> Mask:
    """With gaps of up to twice so many pixels filled. The mask's border is no side of a gap."""
    padded = np.asarray(
        cv2.copyMakeBorder(mask.view(np.uint8), pixels, pixels, pixels, pixels, cv2.BORDER_CONSTANT)
    )
    return shrunk(grown(padded.view(np.bool_), pixels), pixels)[pixels:-pixels, pixels:-pixels].copy()


def opened(mask: Mask, pixels: int) -> Mask:
    """Without whatever is no wider than twice so many pixels."""
    return grown(shrunk(mask, pixels), pixels)


def blobs(mask: Mask, least: float = 1) -> Iterator[Mask]:
    """Each connected part that has at least so many pixels."""
    if mask.any():
        count, labels = cv2.connectedComponents(mask.view(np.uint8), ltype=cv2.CV_16U)
        sizes = np.bincount(labels[mask].astype(np.intp), minlength=count)
        yield from (labels == label for label in range(1, count) if sizes[label] >= least)


def places_in(mask: Mask) -> Array:
    """Each of its pixels, as x + iy."""
    rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
    return np.asarray(columns + 1j * rows)


def values_at(values: Array, places: Array | complex) -> Array:
    """What a map holds at each place x + iy, or at the nearest place on it."""
    (high, wide), places = values.shape, np.asarray(places)
    return np.asarray(
        values[places.imag.astype(int).clip(0, high - 1), places.real.astype(int).clip(0, wide - 1)]
    )


def area(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def share(part: Mask, whole: Mask) -> float:
    """How much of `whole` lies in `part`."""
    return area(part & whole) / max(area(whole), 1)


def filled(shape: tuple[int, ...], quads: Iterable[Quad], scale: float = 1.0) -> Mask:
    mask = np.zeros(shape[:2], np.uint8)
    for quad in quads:
        cv2.fillConvexPoly(mask, np.rint(np.array(quad) * scale - 0.5).astype(np.int32), (1,))
    return mask.view(np.bool_)


def stroke(shape: tuple[int, ...], start: complex, end: complex, width: float) -> Mask:
    """A straight line with round ends, between two places x + iy."""
    mask = np.zeros(shape[:2], np.uint8)
    first, last = ((round(place.real), round(place.imag)) for place in (start, end))
    cv2.line(mask, first, last, (1,), round(width))
    return mask.view(np.bool_)


def bounds(mask: Mask) -> Quad:
    """The upright rectangle round it, in fractions of the whole mask."""
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    return scaled(corners_of((left, top, left + width, top + height)), 1 / mask.shape[1], 1 / mask.shape[0])


def box_round(points: Iterable[Point], margin: float = 0.0) -> Box:
    xs, ys = zip(*points, strict=True)
    low, high = (min(xs) - margin, min(ys) - margin), (max(xs) + margin, max(ys) + margin)
    return math.floor(low[0]), math.floor(low[1]), math.ceil(high[0]), math.ceil(high[1])


def corners_of(box: Box) -> Quad:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def common(one: Box, other: Box) -> Box | None:
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right, bottom = min(one[2], other[2]), min(one[3], other[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def merged(boxes: Iterable[Box]) -> list[Box]:
    """The same ground, with boxes that overlap joined into one."""
    apart: list[Box] = []
    for box in boxes:
        while other := next((other for other in apart if common(box, other)), None):
            apart.remove(other)
            box = box_round(corners_of(box) + corners_of(other))
        apart.append(box)
    return apart


def as_quad(points: Any) -> Quad:
    first, second, third, fourth = ((float(x), float(y)) for x, y in np.reshape(points, (4, 2)))
    return first, second, third, fourth


def scaled(quad: Quad, across: float, down: float) -> Quad:
    first, second, third, fourth = ((x * across, y * down) for x, y in quad)
    return first, second, third, fourth


def centre(quad: Quad) -> Point:
    return sum(x for x, _ in quad) / 4, sum(y for _, y in quad) / 4


def sides(quad: Quad) -> tuple[float, float]:
    """The mean width and the mean height."""
    top, right, bottom, left = (math.dist(quad[index], quad[(index + 1) % 4]) for index in range(4))
    return (top + bottom) / 2, (left + right) / 2


def _square(pixels: int) -> Array:
    return np.ones((2 * pixels + 1, 2 * pixels + 1), np.uint8)
