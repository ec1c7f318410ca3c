"""Sure, not sure, or not worth a question.

A card is sure in one of two ways. Either all that shows of it is the face, as a plain card must be, since
one pip makes it another. Or it bears enough print that only this face has, and what clashes is accounted for.
"""

from dataclasses import dataclass
from enum import Enum, auto

from vision.cards.blemishes import Blemishes, blemishes
from vision.cards.flat import Array, length
from vision.cards.sightings import Sighting

SHORTEST = 56
"""Pixels. On a shorter card, small print is a smudge that would agree with anything."""
LEAD = 4.0
"""Spots by which a face must beat every other name: about half a corner numeral."""
LEAST_EVIDENCE = 0.18
"""The share of a face's print that must be seen. A quarter of a card in a fan gives that."""
MOST_EVIDENCE = 0.6
"""The share that must be seen of a face that has no print of its own."""
WHOLE_FIT = 0.72
"""The share of the showing print that agrees, on a card with no clash. Glare and wear take the rest."""
STRAY_SPOTS = 2
"""Clashing spots that noise may give."""
MISPRINT = 4
"""Clashing spots, side by side, that another numeral gives."""
SOME_OWN, MUCH_OWN = 8, 45
"""Spots of print that no other face has: a numeral's worth, and more than any one pip."""
HALF = 0.5
MOST_TINT = 0.05
"""The share of the agreeing print that may have another colour, as cameras render strong colours apart."""
PALEST = 0.15
"""Of the face's colours. A paler card is grey, and might be any colour."""
MOST_CAST = 1.0
"""No lamp that a camera has failed to balance is more coloured than this."""


class Verdict(Enum):
    NOTHING = auto()
    UNSURE = auto()
    SURE = auto()


@dataclass(frozen=True, slots=True)
class Grounds:
    evidence: float
    """The share of all the face's print that agrees."""
    fit: float
    """The same, of the print that shows."""
    own: float
    """The agreeing spots that repeat nowhere else, on this face or its rivals."""
    own_fit: float
    """Their share of such spots that show."""
    lead: float
    coloured_right: bool
    blemishes: Blemishes


def grounds(sighting: Sighting, shown: Array) -> Grounds:
    comparison, colouring = sighting.comparison, sighting.comparison.colouring
    own = sighting.face.own / 255 * shown
    lead = float("inf")
    for rival in sighting.rivals:
        if rival.face.name != sighting.face.name:
            merit = sighting.borrowed(rival, rival.merit)
            own *= 1 - (merit / (comparison.detail + 1e-3)).clip(0, 1)
            lead = min(lead, float((sighting.merit - merit)[shown].sum()))
    own_agreed = float((own * comparison.agreement).sum())
    return Grounds(
        sighting.evidence(shown),
        sighting.fit(shown),
        own_agreed,
        own_agreed / (float((own * comparison.detail).sum()) + 1e-6),
        lead,
        colouring.tint[shown].sum() <= MOST_TINT * comparison.agreement[shown].sum()
        and colouring.vividness > PALEST
        and colouring.cast < MOST_CAST,
        blemishes(sighting, shown),
    )


def judge(sighting: Sighting, shown: Array) -> Verdict:
    found = grounds(sighting, shown)
    if found.evidence < LEAST_EVIDENCE:
        return Verdict.NOTHING
    whole = (
        found.fit > WHOLE_FIT
        and found.blemishes.total <= STRAY_SPOTS
        and (found.own > SOME_OWN or found.evidence > MOST_EVIDENCE)
    )
    distinctive = (
        found.own > MUCH_OWN
        and min(found.fit, found.own_fit) > HALF
        and found.blemishes.misprinted < MISPRINT
    )
    if (
        (whole or distinctive)
        and found.coloured_right
        and found.lead > LEAD
        and length(sighting.pose) > SHORTEST
    ):
        return Verdict.SURE
    # A frame round another picture is a card that was never taught, and naming it would not help.
    likely = found.fit > WHOLE_FIT or (found.fit > HALF and found.own_fit > HALF / 2)
    return (
        Verdict.UNSURE if likely or (found.own > MUCH_OWN and found.own_fit > HALF / 2) else Verdict.NOTHING
    )
