"""Finds four-sided shapes, which give a pose to a card that is too plain or blurred to have features."""

import cv2
import numpy as np

from vision.cards.flat import Array, Pose, outline
from vision.facts import Box, Picture

EDGES = (20, 70)
"""Canny's weakest edges: one for a pale card on a pale table, and one for a grained table."""
SQUAREST = 0.85
"""The share of its hull that a card's four corners take in, when they are rounded."""
SAME_BORDER = 0.03
"""Card lengths within which two shapes are the two sides of one line."""


def borders(picture: Picture, region: Box, scale: float, lengths: tuple[float, float]) -> list[Pose]:
    """A pose for each shape of a card's size, the largest first, and two for a square one."""
    left, top, right, bottom = region
    size = max(1, round((right - left) * scale)), max(1, round((bottom - top) * scale))
    small = cv2.GaussianBlur(cv2.resize(picture[top:bottom, left:right], size), (3, 3), 0)
    shortest, longest = lengths[0] * scale, lengths[1] * scale
    shapes: list[Array] = []
    for weakest in EDGES:
        edges = cv2.dilate(cv2.Canny(small, weakest, 2.5 * weakest), np.ones((2, 2), np.uint8))
        for contour in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if len(contour) > 3 and 0.8 * shortest < max(cv2.boundingRect(contour)[2:]) < 1.5 * longest:
                corners = _corners(cv2.convexHull(contour))
                if corners is not None and not any(_same(corners, other) for other in shapes):
                    shapes.append(corners)
    poses = []
    for corners in sorted(shapes, key=lambda shape: -cv2.contourArea(shape)):
        for turned in corners, np.roll(corners, 1, axis=0):
            width, height = np.hypot(*(turned[[1, 3]] - turned[0]).T)
            if shortest < height < longest and 0.4 < width / height < 1.2:
                placed = (turned / scale + (left, top)).astype(np.float32)
                poses.append(cv2.getPerspectiveTransform(outline(np.eye(3)), placed))
    return poses


def _corners(hull: Array) -> Array | None:
    area = cv2.contourArea(hull)
    box = cv2.boxPoints(cv2.minAreaRect(hull))
    corners: Array = box
    if area < 0.93 * cv2.contourArea(box):
        corners = (
            cv2.approxPolyDP(hull, 0.03 * cv2.arcLength(hull, True), True).reshape(-1, 2).astype(np.float32)
        )
    if len(corners) != 4 or cv2.contourArea(corners) <= SQUAREST * area:
        return None
    return corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1].copy()


def _same(one: Array, other: Array) -> bool:
    apart = np.abs(one[:, None] - other).max(axis=2).min(axis=1).max()
    return bool(apart < SAME_BORDER * np.ptp(one, axis=0).max())
