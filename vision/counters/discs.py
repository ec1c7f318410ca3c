"""Chooses the rings that best explain the edges, so that no stretch of rim is counted twice."""

from dataclasses import dataclass

import numpy as np

from vision.counters.rings import Ring

LEAST_SUPPORT = 0.36
"""A ring with less support than this is what any texture throws up."""
FAIR_SUPPORT = 0.55
"""From here on a ring is taken to hide what lies within it."""
ASSUMED_MISSING = 0.12
"""The share of a rim that is always taken as missing, so that a short arc cannot give strong support."""
SAME_PLACE = 0.35
"""Radii between centres. Closer rings are one counter's rim, its pattern and its thickness."""
MARGIN = 1.1
"""Radii. An edge this close to a counter belongs to it."""


@dataclass(frozen=True, slots=True, eq=False)
class Disc:
    """A ring that has been chosen as a possible counter, with how well the edges support it."""

    ring: Ring
    support: float
    """From 0 to 1: how much is seen of the part of its rim that no clearer disc accounts for."""
    own: float
    """That seen part, as a share of the whole rim."""


def choose_discs(rings: list[Ring], radius: float, width: int, height: int) -> list[Disc]:
    """The clearest first. `radius` is the counters' usual one."""
    if not rings:
        return []
    rims, seen = np.array([ring.rim for ring in rings]), np.array([ring.seen for ring in rings])
    centres, radii = np.array([ring.centre for ring in rings]), np.array([ring.radius for ring in rings])
    # Of a coin's rings the outermost is its rim, and a pile of plain counters has many small round gaps.
    favour = 0.4 * np.minimum(np.log(radii / radius), 0.15)
    open_to_view = np.asarray(((rims > 0) & (rims < (width - 1, height - 1))).all(axis=2))
    left = np.arange(len(rings))
    discs: list[Disc] = []
    while True:
        own = (seen[left] & open_to_view[left]).mean(axis=1)
        support = own * (1 + ASSUMED_MISSING) / (open_to_view[left].mean(axis=1) + ASSUMED_MISSING)
        if not (support >= LEAST_SUPPORT).any():
            return discs
        place = np.where(support >= LEAST_SUPPORT, support + favour[left], -np.inf).argmax()
        best = left[place]
        discs.append(Disc(rings[best], float(support[place]), float(own[place])))
        apart = np.linalg.norm(centres[left] - centres[best], axis=1)
        larger = np.maximum(radii[left], radii[best])
        sticks_out = apart + np.minimum(radii[left], radii[best]) - larger
        left = left[sticks_out > SAME_PLACE * larger]
        if support[place] >= FAIR_SUPPORT:
            open_to_view[left] &= np.linalg.norm(rims[left] - centres[best], axis=2) > MARGIN * radii[best]
