"""Tells a card that lies on the table from one that is held above it."""

import math
from collections.abc import Callable
from statistics import median

from vision.watching.gauge import Gauge
from vision.watching.lookout import Lookout
from vision.watching.plane import Flat
from vision.watching.shapes import Mask, blobs, centre, grown
from vision.watching.spread import Sighting

RAISED_IN_HAND = 1.06
"""Card lengths. A card in a hand that looks this large is some 5 cm above the table."""
RAISED = 1.12
"""The same with no hand in sight, allowing for a lens that swells the middle of its picture."""
PATIENCE = 5.0
"""Seconds. Nobody holds a card in the air for this long without a tremble."""
A_MOMENT = 1.0
"""Seconds, for a card that is only beside an elbow, or at the edge with perhaps a hand out of sight."""
TREMBLE = 0.004
"""Card lengths, or a third of a millimetre. Sensor noise moves a lying card's fit by less."""
EARLIER = 1.5
"""Seconds. An arm that was there this long before the cards did not bring them."""


def weigh(at: float, held: list[Sighting], flat: Flat, gauge: Gauge, lookout: Lookout) -> None:
    """Give each group of cards its patience, by its size and by what it touches."""
    for ground, members in _groups(held, flat, lookout.changes.sight):
        arm = lookout.arms.touching(ground)
        at_edge = (grown(ground, 2) & lookout.changes.rim).any()
        swelling = median(gauge.swelling(seen.card, flat) for seen in members)
        if arm.any() or at_edge:
            brought = arm.any() and lookout.arms.arrival(arm) > lookout.arms.arrival(ground) - EARLIER
            patience = math.inf if swelling > RAISED_IN_HAND else PATIENCE if brought else A_MOMENT
        else:
            patience = PATIENCE if swelling > RAISED else 0.0
        for seen in members:
            seen.patience, seen.steady = patience, seen.steady or (at, centre(seen.card.corners))


def follow_trembling(
    at: float, held: list[Sighting], flat: Flat, like: Mask, confirm: Callable[[Sighting], bool]
) -> None:
    """Start the wait again for any group that has moved, by however little."""
    waiting = [seen for seen in held if 0 < seen.patience < math.inf]
    for _, members in _groups(waiting, flat, like):
        if median(seen.strayed if confirm(seen) else math.inf for seen in members) > TREMBLE:
            for seen in members:
                seen.steady = at, centre(seen.card.corners)


def _groups(sightings: list[Sighting], flat: Flat, like: Mask) -> list[tuple[Mask, list[Sighting]]]:
    """Cards that touch one another, and the ground that they cover."""
    grounds = {seen: flat.ground([seen.card], like) for seen in sightings}
    groups = blobs(grown(flat.ground((seen.card for seen in sightings), like), 1))
    return [(group, [seen for seen, ground in grounds.items() if (group & ground).any()]) for group in groups]
