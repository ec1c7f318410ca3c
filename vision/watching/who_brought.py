"""Which arm brought a card. Places are complex numbers, in a miniature's pixels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.facts import Point
from vision.watching.shapes import Mask, places_in

HAND_LENGTH = 2.0
"""Card lengths: about a hand's length, and as far as an arm slides along the edge between two frames."""
PASSING = 0.05
"""What a frame with an arm over a card counts for, against one with its tip there."""
CLEAR_LEAD = 2
"""How many times more than all the others an arm must have been at a card, to have brought it."""


@dataclass(frozen=True, slots=True)
class PathPoint:
    """Where an arm was in one frame, when it was not at rest."""

    at: float
    arm: int
    entry: complex
    tip: complex
    edge: Point | None
    """The entry in table units, when that was last clear."""


def entry_of_bringing_arm(points: Sequence[PathPoint], cards: Mask, card: float) -> Point | None:
    """Where the arm that was most at these cards crossed the edge, unless another was there as much."""
    places = places_in(cards)[::8]
    if not len(places) or not points:
        return None
    entries, tips = np.array([(point.entry, point.tip) for point in points]).T
    along = entries[:, None] + (tips - entries)[:, None] * np.linspace(0, 1, 12)
    nearness = np.maximum(1 - np.abs(along[..., None] - places).min(axis=2) / card, 0) ** 2
    weights = np.maximum(nearness[:, -1], PASSING * nearness.max(axis=1))
    by_arm: Counter[int] = Counter()
    for point, weight in zip(points, weights, strict=True):
        by_arm[point.arm] += weight
    own = np.array([by_arm[each.arm] for each in points]) == max(by_arm.values())
    # One frame's entry can be far out, so take the one that is nearest to the arm's others.
    spread = {n: np.abs(entries[own] - entries[n]) @ weights[own] for n in range(len(points)) if own[n]}
    best = points[min(spread, key=lambda n: (points[n].edge is None, spread[n]))]
    rival = np.array(
        [each.arm != best.arm and abs(each.entry - best.entry) > HAND_LENGTH * card for each in points]
    )
    return best.edge if weights[~rival].sum() > CLEAR_LEAD * weights[rival].sum() else None
