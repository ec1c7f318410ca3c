"""Finds whatever is round: edges vote for centres, and each likely ring is then traced."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.counters.edges import FAINTEST, Edges, Floats, sample

SPOKES = 64
"""A rim is looked for along this many directions from its centre."""
RADIUS_STEP = 1.08
"""The ratio between the radii that are voted for; a rim half a step out still gathers its votes."""
FEWEST_VOTES = 0.13
"""As a share of a perfect ring's. A counter three quarters hidden gets about this."""
ASKEW = np.radians(16)
"""How far an edge may turn from the rim's own direction; a chequer's sides then fit a third of a ring."""
ASTRAY = 0.05
"""How far an edge may lie from the fitted rim, in radii."""
SHORTEST_ARC = 4
"""Spokes. Weave and grain fit a rim here and there, but seldom for so long."""
BATCH = 64
"""Rings traced at once. Each takes some 90 kB, and this many stay in the processor's cache."""

_ANGLES = np.arange(SPOKES) * 2 * np.pi / SPOKES
_OUTWARDS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
# A rim's distance from a point near its centre: a size, a shift, and the squashing of a slanted view.
_SHAPES = np.array([np.ones(SPOKES), *_OUTWARDS, np.cos(2 * _ANGLES), np.sin(2 * _ANGLES)]).T
_TURNS = np.gradient(np.tile(_SHAPES, (3, 1)), _ANGLES[1], axis=0)[SPOKES:-SPOKES]
_STIFFNESS = np.diag([0.3, 0.3, 0.3, 3, 3])
_REACH = np.linspace(-0.24, 0.24, 17)


@dataclass(frozen=True, slots=True, eq=False)
class Ring:
    """A nearly round outline in a picture, and which parts of it have a visible edge."""

    centre: Floats
    radius: float
    rim: Floats
    """A point for each spoke."""
    seen: NDArray[np.bool_]
    """For each spoke, whether an edge runs along the rim there."""

    @property
    def share_seen(self) -> float:
        return float(self.seen.mean())


def find_rings(edges: Edges, smallest: float, largest: float, most: int) -> list[Ring]:
    """Up to `most` rings, with radii between these."""
    circles = _vote(edges, smallest, largest)[:most]
    batches = (circles[first : first + BATCH] for first in range(0, len(circles), BATCH))
    return [ring for batch in batches for ring in _trace(edges, batch)]


def _vote(edges: Edges, smallest: float, largest: float) -> Floats:
    """Rows of x, y and radius, the likeliest first."""
    points, normals, weights = edges.crests()
    points, normals, weights = np.tile(points, 2), np.hstack([normals, -normals]), np.tile(weights, 2)
    height, width = edges.slope.shape[:2]
    found = []
    for radius in smallest * RADIUS_STEP ** np.arange(np.log(largest / smallest) / np.log(RADIUS_STEP) + 0.5):
        # Cells grow with the radius, so that large and small rings get the same angular tolerance.
        cell = radius / 8
        columns, rows = int(width / cell) + 3, int(height / cell) + 3
        x, y = ((points + np.float32(radius) * normals) / np.float32(cell) + 1.5).astype(np.int32)
        place = y.clip(0, rows - 1) * columns + x.clip(0, columns - 1)
        votes = np.bincount(place, weights, rows * columns).reshape(rows, columns)[1:-1, 1:-1]
        share = cv2.GaussianBlur(votes.astype(np.float32), (3, 3), 0.9) * 4 / (2 * np.pi * radius)
        y, x = np.nonzero((share > FEWEST_VOTES) & (share >= cv2.dilate(share, np.ones((5, 5), np.uint8))))
        found.append(np.column_stack([x * cell, y * cell, np.full(len(x), radius), share[y, x]]))
    circles = np.vstack(found)
    return _distinct(circles[np.argsort(-circles[:, 3], kind="stable")][:4000, :3].astype(np.float32))


def _distinct(circles: Floats) -> Floats:
    """Drop each circle that would be traced to the same rim as a likelier one."""
    boxes = np.column_stack([circles[:, :2] - circles[:, 2:], 2 * circles[:, [2, 2]]])
    kept = cv2.dnn.NMSBoxes(boxes.tolist(), list(range(len(boxes), 0, -1)), 0, 0.76)
    return np.asarray(circles[np.asarray(kept, int)])


def _trace(edges: Edges, circles: Floats) -> list[Ring]:
    """Arrays here run over circles, then spokes, then steps along a spoke."""
    centres, radii = circles[:, :2], circles[:, 2]
    reach = radii[:, None, None] * (1 + _REACH)
    x, y = (centres[:, axis, None, None] + reach * _OUTWARDS[axis, :, None] for axis in (0, 1))
    steepness, cos, sin = np.moveaxis(sample(edges.slope, x, y), -1, 0)
    before, here, after = steepness[..., :-2], steepness[..., 1:-1], steepness[..., 2:]
    crest = (here >= before) & (here > after) & (here > FAINTEST)
    offset = _REACH[1:-1] + crest * (_REACH[1] - _REACH[0]) * (after - before) / np.maximum(
        2 * (2 * here - before - after), 1e-6
    )
    turn = (np.arctan2(sin, cos)[..., 1:-1] / 2 - _ANGLES[:, None] + np.pi / 2) % np.pi - np.pi / 2
    appeal = crest * here / (here + here.mean(axis=(1, 2), keepdims=True))
    offset, turn, appeal = (each.astype(np.float32) for each in (offset, turn, appeal))

    shape = np.zeros((len(circles), _SHAPES.shape[1]))
    # Each round fits the rim to the edges nearest the last fit, and is stricter about what is near.
    for slack in (2.5, 1.8, 1.2, 1.0):
        off_rim = (offset - (shape @ _SHAPES.T).astype(np.float32)[..., None]) / np.float32(ASTRAY)
        off_line = (turn + (shape @ _TURNS.T).astype(np.float32)[..., None]) / np.float32(ASKEW)
        fit = appeal * np.exp(-0.7 * ((off_rim / slack) ** 2 + off_line**2 / slack))
        best = fit.argmax(axis=2)[..., None]
        weight, found = (np.take_along_axis(each, best, 2)[..., 0] for each in (fit, offset))
        weighted = _SHAPES.T * weight[:, None, :]
        shape = np.linalg.solve(weighted @ _SHAPES + _STIFFNESS, weighted @ found[..., None])[..., 0]

    on_rim = crest & (abs(off_rim) < 1) & (abs(off_line) < 1)
    seen = _long_arcs(on_rim.any(axis=2))
    rims = centres[:, None] + (radii[:, None] * (1 + shape @ _SHAPES.T))[..., None] * _OUTWARDS.T
    sizes = radii * (1 + shape[:, 0])
    return [
        Ring(rim.mean(axis=0), float(size), rim, arcs)
        for rim, size, arcs in zip(rims.astype(np.float32), sizes, seen, strict=True)
    ]


def _long_arcs(seen: NDArray[np.bool_]) -> NDArray[np.bool_]:
    starts = np.logical_and.reduce([np.roll(seen, -step, axis=1) for step in range(SHORTEST_ARC)])
    arcs = np.logical_or.reduce([np.roll(starts, step, axis=1) for step in range(SHORTEST_ARC)])
    # A chip's spots and a coin's milling break its rim for a spoke or two.
    for _ in range(2):
        arcs |= seen & np.logical_or.reduce([np.roll(arcs, step, axis=1) for step in (-2, -1, 1, 2)])
    return np.asarray(arcs | np.roll(arcs, 1, axis=1) & np.roll(arcs, -1, axis=1))
