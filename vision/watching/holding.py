"""Tells a card that lies on the table from one that is held above it."""

import math
from collections.abc import Callable
from dataclasses import replace
from statistics import median

from vision.watching.arms import NEARBY
from vision.watching.gauge import Gauge
from vision.watching.lookout import Lookout
from vision.watching.plane import Flat
from vision.watching.shapes import Mask, area, blobs, grown
from vision.watching.spread import Sighting, Steady

SLIGHTLY_RAISED = 1.04
"""Card lengths. Cards that lie flat seldom differ by this much."""
RAISED_IN_HAND = 1.06
"""Card lengths. A card in a hand that looks this large is some 5 cm above the table."""
RAISED = 1.12
"""The same with no hand in sight, allowing for a lens that swells the middle of its picture."""
PATIENCE = 5.0
"""Seconds. Nobody holds a card in the air for this long without a tremble."""
A_MOMENT = 1.0
"""Seconds, for a card with only a hint of a hand: beside an elbow, say, or at the very edge."""
TREMBLE = 0.004
"""Card lengths, or a third of a millimetre. Sensor noise moves a lying card's fit by less."""
TOGETHER, TOUCHING = 4, 6
"""Glance pixels: round cards of one fan, and from a card to a hand that may be holding it."""
FINGERS, HAND = 0.15, 0.4
"""Card areas that are more than the cards' own shadow: reaching to the edge, and anywhere beside them."""
CREEP = 1.5
"""Seconds over which a tremble is measured, so that a sagging camera's creep does not add up to one."""
EARLIER = 1.5
"""Seconds. An arm that was there this long before the cards did not bring them."""


def weigh(at: float, held: list[Sighting], flat: Flat, gauge: Gauge, lookout: Lookout) -> None:
    """Give each group of cards its patience, by its size and by what it touches."""
    if not held:
        return
    arms, sight = lookout.arms, lookout.changes.sight
    company = arms.other_than(flat.ground((seen.card for seen in held), sight))
    for ground, members in _groups(held, flat, sight):
        beside = [blob for blob in company if (blob & grown(ground, TOUCHING)).any()]
        card_area = area(flat.ground([members[0].card], sight))
        to_edge = [blob for blob in beside if (blob & lookout.changes.rim).any()]
        arm = [blob & grown(ground, NEARBY) for blob in to_edge if area(blob) > FINGERS * card_area]
        at_edge = bool(to_edge) or (grown(ground, 2) & lookout.changes.rim).any()
        swelling = median(gauge.swelling(seen.card, flat) for seen in members)
        # A hand that is the colour of the cloth shows only in part, or only by the cards that it holds.
        raised = swelling > SLIGHTLY_RAISED
        cluttered = sum(map(area, beside)) > HAND * card_area
        hinted = cluttered or arms.passed_for_bare(ground) or any(seen.follows_held for seen in members)
        brought = any(arms.arrival(part) > arms.arrival(ground) - EARLIER for part in arm)
        if ((arm or at_edge) and swelling > RAISED_IN_HAND) or (brought and gauge.known is None):
            patience = math.inf
        elif brought or swelling > RAISED or (raised and hinted):
            patience = PATIENCE
        else:
            patience = A_MOMENT if arm or at_edge or raised or hinted else 0.0
        for seen in members:
            seen.patience, seen.steady = patience, seen.steady or Steady.from_now(at, seen.card)


def follow_trembling(
    at: float, held: list[Sighting], flat: Flat, like: Mask, confirm: Callable[[Sighting], bool]
) -> None:
    """Start the wait again for any group that has moved, by however little."""
    waiting = [seen for seen in held if 0 < seen.patience < math.inf]
    for _, members in _groups(waiting, flat, like):
        moved = median(seen.strayed if confirm(seen) else math.inf for seen in members) > TREMBLE
        for seen in members:
            if moved or seen.steady is None:
                seen.steady = Steady.from_now(at, seen.card)
            elif at - seen.steady.marked >= CREEP:
                seen.steady = replace(Steady.from_now(at, seen.card), since=seen.steady.since)


def _groups(sightings: list[Sighting], flat: Flat, like: Mask) -> list[tuple[Mask, list[Sighting]]]:
    """Cards that all but touch, and the ground that they cover."""
    grounds = {seen: flat.ground([seen.card], like) for seen in sightings}
    groups = blobs(grown(flat.ground((seen.card for seen in sightings), like), TOGETHER))
    members = ([seen for seen, ground in grounds.items() if (group & ground).any()] for group in groups)
    return [(flat.ground((seen.card for seen in each), like), each) for each in members if each]
