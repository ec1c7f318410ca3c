"""Spares a calm table most of its study: a very coarse picture is enough to see that nothing stirs."""

import math

import cv2
import numpy as np

from vision.facts import Picture
from vision.watching.shapes import Array

CELL = 8
"""Pixels of the small stream: half a finger's width, and enough to average a sensor's grain away."""
UNCHANGED = 5
"""Grey levels by which grain and rounding may move a cell."""
FLICKER = 0.05
"""The share by which the whole picture may brighten or dim, as under mains light."""
LONGEST_REST = 0.45
"""Seconds. Whatever is too faint for this test is still found so soon."""


class Sentry:
    def __init__(self) -> None:
        self._studied: Array | None = None
        self._studied_at = -math.inf

    def wakes(self, at: float, small: Picture, calm: bool) -> bool:
        """Whether this frame is to be studied. Every frame is, unless the table is `calm`."""
        if not calm:
            self._studied = None
            return True
        rows, columns = (side // CELL for side in small.shape[:2])
        whole_cells = small[: rows * CELL, : columns * CELL]
        cells = cv2.resize(whole_cells, (columns, rows), interpolation=cv2.INTER_AREA).astype(np.float32) + 1
        if self._studied is not None and at - self._studied_at < LONGEST_REST:
            gain = float(self._studied.mean() / cells.mean())
            if abs(gain - 1) < FLICKER and cv2.norm(cells * gain, self._studied, cv2.NORM_INF) <= UNCHANGED:
                return False
        self._studied, self._studied_at = cells, at
        return True
