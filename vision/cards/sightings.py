"""A face fitted to a place in a picture, and which of two such cards lies on top."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards.comparing import COLUMNS, ROWS, SPOT, SPOTS, Look, Pattern, compare
from vision.cards.flat import HEIGHT, WIDTH, Array, Pose, Scene, outline, project

EDGE = 4
"""Flat pixels round a covering card in which its edge and shadow spoil the print below."""


class Sighting:
    def __init__(self, scene: Scene, pattern: Pattern, pose: Pose) -> None:
        self.pattern = pattern
        self.face = pattern.face
        self.pose = pose
        self.outline = outline(pose)
        self.seen = Look(scene.flat_colour(pose))
        self.comparison = compare(pattern, self.seen)
        self.merit = self.comparison.agreement - self.comparison.clash
        self.rivals: list[Sighting] = []
        """Other faces that were tried on the same card."""
        self._inverse = np.linalg.inv(pose)
        self._spots = project(pose, SPOTS)
        left, top, right, bottom = scene.box
        x, y = self._spots.T
        self.in_view = ((x > left) & (x < right - 1) & (y > top) & (y < bottom - 1)).reshape(ROWS, COLUMNS)
        self._bounds = [*self.outline.min(axis=0).tolist(), *self.outline.max(axis=0).tolist()]

    def holds(self, points: Array, margin: float = 0) -> Array:
        """Which of the picture's points lie on this card."""
        x, y = project(self._inverse, points).T
        held: Array = (np.abs(x - WIDTH / 2) < WIDTH / 2 + margin) & (
            np.abs(y - HEIGHT / 2) < HEIGHT / 2 + margin
        )
        return held

    def at(self, values: Array, points: Array) -> Array:
        """What a map over this card's spots holds at the picture's points, or at the nearest spots."""
        x, y = (project(self._inverse, points).T / SPOT).astype(int)
        found: Array = values[np.clip(y, 0, ROWS - 1), np.clip(x, 0, COLUMNS - 1)]
        return found

    def borrowed(self, other: "Sighting", values: Array) -> Array:
        """A map over another card's spots, as it falls on this one's."""
        return other.at(values, self._spots).reshape(ROWS, COLUMNS)

    def overlap(self, other: "Sighting") -> float:
        """The area that two cards share, as a share of the larger."""
        mine, theirs = self._bounds, other._bounds
        if mine[0] > theirs[2] or theirs[0] > mine[2] or mine[1] > theirs[3] or theirs[1] > mine[3]:
            return 0.0
        shared = cv2.intersectConvexConvex(self.outline, other.outline)[0]
        return shared / max(cv2.contourArea(self.outline), cv2.contourArea(other.outline))

    def shown(self, others: Sequence["Sighting"]) -> Array:
        """The spots that are in the picture and under none of `others`."""
        shown: Array = self.in_view.copy()
        for other in others:
            if other is not self and self.overlap(other) > 0.01 and self._lies_under(other):
                shown &= ~other.holds(self._spots, EDGE).reshape(ROWS, COLUMNS)
        return shown

    def _lies_under(self, other: "Sighting") -> bool:
        shared = other.holds(self._spots).reshape(ROWS, COLUMNS)
        return bool((self.borrowed(other, other.merit) - self.merit)[shared].sum() >= 0)
