"""Measures small movements of the camera, by how far the table's sharpest edges have shifted in a frame."""

import math
from functools import lru_cache

import cv2
import numpy as np

from vision.watching.miniature import LEAST_EDGE, Miniature
from vision.watching.shapes import Array, Mask

TILE = 10
"""Pixels. The steepest edge in each square of this size is followed."""
LEAST_POINTS = 16
"""Fewer such edges may all be on one card that is being slid."""
LEAST_SLIP, MOST_SLIP = 0.1, 0.6
"""Pixels: the least that is worth correcting, and the most that one edge can measure."""


def measure_slip(now: Miniature, table: Miniature, clear: Mask) -> Array | None:
    """The shift, turn and growth in table units that would put it back, by the edges that are `clear`."""
    rows, columns, slopes, errors, there = _compared(now, table)
    usable = clear[rows, columns] & there
    (across, down), errors = slopes[usable].T, errors[usable]
    if np.count_nonzero(np.abs(errors) > LEAST_SLIP) < max(len(errors) / 3, LEAST_POINTS):
        return None
    high, wide = clear.shape
    x, y = (columns[usable] - wide / 2) / wide, (rows[usable] - high / 2) / wide
    effects = np.column_stack([across, down, across * x + down * y, down * x - across * y])
    step = np.zeros(4)
    for _ in range(3):
        # An edge that disagrees with the rest is a thing's, and counts for less each time.
        weighted = effects.T / (1 + (2 * (errors + effects @ step) / MOST_SLIP) ** 2)
        step = -np.linalg.solve(weighted @ effects + np.eye(4), weighted @ errors)
    if math.hypot(*step[:2]) + math.hypot(*step[2:]) / 2 < LEAST_SLIP:
        return None
    right, lower, growth, turn = step / wide
    centred = np.array([[1, 0, -0.5], [0, high / wide, -high / wide / 2], [0, 0, 1]])
    moved = np.array([[1 + growth, -turn, right], [turn, 1 + growth, lower], [0, 0, 1]])
    return np.asarray(np.linalg.inv(centred) @ moved @ centred)


def displaced_share(now: Miniature, table: Miniature, among: Mask | None = None) -> float:
    """The share of the table's edges that are not in their places."""
    rows, columns, _, errors, there = _compared(now, table)
    in_place = there & (np.abs(errors) < MOST_SLIP)
    in_place = in_place if among is None else in_place[among[rows, columns]]
    return float(1 - in_place.mean()) if len(in_place) >= LEAST_POINTS / 2 else 0.0


@lru_cache(maxsize=1)
def _compared(now: Miniature, table: Miniature) -> tuple[Array, Array, Array, Array, Array]:
    """For each edge: its row, column and direction, the pixels by which it seems out, and if it is there."""
    rows, columns, slopes, steepness = _edges(table)
    detail, (across, down) = now.detail, slopes.T
    rise = across * (detail[rows, columns + 1] - detail[rows, columns - 1])
    rise += down * (detail[rows + 1, columns] - detail[rows - 1, columns])
    errors = (detail[rows, columns] - table.detail[rows, columns]) / steepness
    return rows, columns, slopes, errors, rise / 2 > steepness / 3


@lru_cache(maxsize=1)
def _edges(table: Miniature) -> tuple[Array, Array, Array, Array]:
    across, down = (cv2.Sobel(table.detail, -1, dx, 1 - dx, ksize=1, scale=0.5) for dx in (1, 0))
    steepness = np.pad(cv2.magnitude(across, down)[1:-1, 1:-1], 1)
    high, wide = (side // TILE for side in steepness.shape)
    tiles = steepness[: high * TILE, : wide * TILE].reshape(high, TILE, wide, TILE).swapaxes(1, 2)
    best = tiles.reshape(high, wide, -1).argmax(axis=2)
    rows = (np.arange(high)[:, None] * TILE + best // TILE).ravel()
    columns = (np.arange(wide) * TILE + best % TILE).ravel()
    clear = steepness[rows, columns] > LEAST_EDGE + table.grain[rows, columns]
    rows, columns = rows[clear], columns[clear]
    steep = steepness[rows, columns]
    return (
        rows,
        columns,
        np.column_stack([across[rows, columns], down[rows, columns]]) / steep[:, None],
        steep,
    )
