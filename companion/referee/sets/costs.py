"""What it costs a reading to give a set to a seat.

A cost is about -ln(how often it happens): 3 is one time in 20, and 6 is one in 400.
"""

from companion.referee.sets.evidence import SetLaid
from companion.rules.moves import Seat

FURTHER = 20.0
"""For each table height by which a set lies nearer to another seat: a card's length costs about 3."""
FAR = 4.0
"""Past this cost the set is plainly not before its owner, and more distance says little more..."""
FAR_FURTHER = 5.0
"""...only this for each table height."""
ARM_NEAR_A_CORNER = 1.0
"""The arm came in between two seats, and was the further one's."""
OTHERS_ARM = 4.5
"""It came in at another place: a neighbour straightened the set, or arms crossed."""
REFUSED = 2.0
"""A set cannot be laid at all. It is asked about: the cost only keeps it from being cheap."""


def place(gap: float) -> float:
    return min(gap * FURTHER, FAR + gap * FAR_FURTHER)


def owner(laid: SetLaid, seat: Seat) -> float:
    by_arm = 0.0 if laid.arm[:1] in ((), (seat,)) else ARM_NEAR_A_CORNER if seat in laid.arm else OTHERS_ARM
    return by_arm + (place(laid.gaps[seat]) if laid.gaps else 0.0)
