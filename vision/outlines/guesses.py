"""Proposes rough outlines of cards from several kinds of mask, since no one kind works on every cloth."""

from collections.abc import Iterator

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.facts import Picture
from vision.outlines.prepared import PreparedPicture
from vision.outlines.quads import Corners, area, clockwise, intersections, sides

SHORTEST_SIDE = 18
"""Pixels of the working picture. Small enough that a card too small to teach is still found and explained."""

LONGEST_SHAPE = 2.4
"""Length over width. Tarot cards reach 1.8, and a slanted camera stretches that."""

LEAST_FILL = 0.72
"""How much of its outline a patch must fill; a pale corner of a card may be lost in a pale cloth."""

_SMALL = np.ones((3, 3), np.uint8)


def guess_outlines(prepared: PreparedPicture) -> list[Corners]:
    """Each distinct four-sided patch."""
    found: list[Corners] = []
    seen: set[bytes] = set()
    for mask in _masks(prepared):
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if len(contour) < 4 or cv2.contourArea(contour) < SHORTEST_SIDE**2:
                continue
            for corners in _four_sided(contour):
                step = max(3, round(min(sides(corners)) / 20))
                key = np.sort(np.rint(corners / step).astype(np.int32), axis=0).tobytes() + bytes(
                    [step % 256]
                )
                if key not in seen and _could_be_a_card(corners, prepared.lab.shape):
                    seen.add(key)
                    found.append(corners)
    return found


def _masks(prepared: PreparedPicture) -> Iterator[MatLike]:
    lab = prepared.lab
    for level in (140, 230):
        yield from _tidied((prepared.unlike_table > level).astype(np.uint8))
    for weakest in (12, 30, 80):
        edges = cv2.Canny(lab, weakest, weakest * 2.5, L2gradient=True)
        yield cv2.morphologyEx(edges, cv2.MORPH_CLOSE, _SMALL)
    yield from _unlike_the_rim(lab)
    for channel, count in zip(cv2.split(lab), (9, 4, 4), strict=True):
        low, high = np.percentile(channel[::3, ::3], (0.2, 99.8))
        for cut in np.linspace(low, high, count + 2)[1:-1]:
            yield cv2.threshold(channel, float(cut), 255, cv2.THRESH_BINARY)[1]


def _unlike_the_rim(lab: Picture) -> Iterator[MatLike]:
    """Colours that are rare round the picture's rim, which tells cards from a patterned cloth."""
    height, width = lab.shape[:2]
    rim = np.ones((height, width), np.uint8)
    rim[height // 10 : -height // 10, width // 10 : -width // 10] = 0
    bins = (
        (lab[..., 0] >> 4).astype(np.int32) << 10
        | (lab[..., 1] >> 3).astype(np.int32) << 5
        | lab[..., 2] >> 3
    )
    share = np.bincount(bins[rim > 0], minlength=1 << 14) / max(1, int(rim.sum()))
    for rare in (0.0005, 0.005):
        yield from _tidied((share < rare).astype(np.uint8)[bins])


def _tidied(mask: MatLike) -> Iterator[MatLike]:
    for gap in (3, 9):
        closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((gap, gap), np.uint8))
        yield cv2.morphologyEx(closed, cv2.MORPH_OPEN, _SMALL)


def _four_sided(contour: MatLike) -> Iterator[Corners]:
    hull = cv2.convexHull(contour)
    filled, enclosed = cv2.contourArea(contour), cv2.contourArea(hull)
    if filled < 0.5 * enclosed:
        return
    box = clockwise(np.asarray(cv2.boxPoints(cv2.minAreaRect(hull)), np.float32))
    if enclosed > LEAST_FILL * area(box):
        yield box
    if enclosed > 0.97 * area(box):
        return
    # The four longest sides of the hull, carried on until they meet, ignore round corners and follow a slant.
    points = cv2.approxPolyDP(hull, 0.012 * cv2.arcLength(hull, True), True).reshape(-1, 2).astype(np.float32)
    if len(points) >= 4:
        ends = np.roll(points, -1, axis=0)
        longest = np.sort(np.argsort(np.hypot(*(ends - points).T))[-4:])
        corners = intersections(points[longest], ends[longest])
        if corners is not None and 0.88 < enclosed / area(corners) < 1.12:
            yield clockwise(corners)


def _could_be_a_card(corners: Corners, shape: tuple[int, ...]) -> bool:
    short, long = sorted(sides(corners))
    inside = corners.min() > -4 and corners[:, 0].max() < shape[1] + 3 and corners[:, 1].max() < shape[0] + 3
    return bool(inside and short >= SHORTEST_SIDE and long <= LONGEST_SHAPE * short)
