"""Tells a card that lies on the table from one that is in a hand, by how long it must keep still."""

from collections.abc import Iterator, Sequence

from vision.watching.gauge import CardSizeGauge
from vision.watching.plane import TopView
from vision.watching.shapes import Mask, blobs, grown, share
from vision.watching.tracked_card import TrackedCard

RECHECK_SECONDS = 0.4
"""Seconds between two looks at a card that may be in a hand."""
TREMBLE, SWAY = 0.008, 0.025
"""Card lengths. Noise moves a lying card's fit by less than the first, and a hand in the air by more.
The second allows for a shaky camera, where no hand is seen."""
FLAT = 1.025
"""Card lengths. Cards that lie flat seldom look larger than this."""
WAIT_PER_EXTRA_LENGTH = 100.0
"""Seconds for each card length beyond that. A card that looks 5% larger may be 4 cm up."""
LONGEST = 8.0
"""Seconds. Nobody holds a card in the air for this long without a tremble."""
IN_DOUBT = 3.0
"""Seconds more, while a hand may be why a card is unsure, or its size cannot be judged."""
FINGERS, ENCLOSED = 0.1, 0.45
"""Shares of a card's outline: that a hand may hold it by, and that only the rest of a fan would touch."""
FANNED = 0.55
"""Card lengths between the centres of cards that overlap. Butted cards are 0.65 apart."""
TOUCHING = 4
"""Pixels of a miniature, from a card to a hand that may be holding it."""


def groups(
    cards: Sequence[TrackedCard], flat: TopView, like: Mask
) -> Iterator[tuple[Mask, list[TrackedCard]]]:
    """Cards that lie close together, and the ground that they cover."""
    grounds = {seen: flat.ground([seen.card], like) for seen in cards}
    covered = flat.ground((seen.card for seen in cards), like)
    for group in blobs(grown(covered, 2 * TOUCHING)):
        yield group & covered, [seen for seen, ground in grounds.items() if (group & ground).any()]


def seconds_to_keep_still(
    cards: Sequence[TrackedCard], ground: Mask, arms: Mask, gauge: CardSizeGauge, flat: TopView
) -> float:
    """Seconds for which a group must keep still before it counts as lying."""
    size_ratios = [gauge.size_ratio(seen.card, flat) for seen in cards]
    raised = max(max(size_ratio or 1 for size_ratio in size_ratios) - FLAT, 0)
    # People hold fans for far longer than they hold one card.
    fanned = len(cards) > 2 or any(
        0 < one.distance_to(other.card) < FANNED for one in cards for other in cards
    )
    at_hand = bool((ground & arms).any())
    touched = share(arms, grown(ground, TOUCHING) & ~grown(ground, TOUCHING // 2)) if at_hand else 0.0
    unclear = (fanned and None in size_ratios) or not all(seen.card.sure for seen in cards)
    wait = RECHECK_SECONDS * (touched > FINGERS / 2) + IN_DOUBT * (
        touched > (FINGERS if unclear else ENCLOSED)
    )
    wait = wait * (1 + fanned) + WAIT_PER_EXTRA_LENGTH * raised
    if touched > FINGERS and (fanned or touched > ENCLOSED):
        return min(wait, LONGEST)
    # With no hand in sight, one may yet be under a fan or beyond the edge.
    return min(wait, IN_DOUBT if fanned or touched > FINGERS else RECHECK_SECONDS * (1 + at_hand))
