"""What it costs a reading of Cinderella to need each thing to have happened.

A cost is about -ln(how often it happens): 3 is one time in 20, and 6 is one in 400.
"""

from companion.referee.cinderella.evidence import SetLaid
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
UNSEEN_END = 1.5
"""The table was swept though nobody was seen to go out."""
REFUSED = 2.0
"""A set cannot be laid at all. Like the last, it is asked about: the cost only keeps it from being cheap."""
UNPRESSED = 3.0
"""In strict turns, players who press forgot to, once or several times running."""
STRAY_PRESS = 6.0
"""A press out of turn meant nothing."""
HASTY_PRESS = 2.6
"""What looked like a bounce was a second press."""
OUT_OF_ORDER = 2.6
"""A press was made late, or while a set was being read."""
AT_ONCE = 0.1
"""Two sets that were being laid together came the other way round."""


def place(gap: float) -> float:
    return min(gap * FURTHER, FAR + gap * FAR_FURTHER)


def owner(laid: SetLaid, seat: Seat) -> float:
    by_arm = 0.0 if laid.arm[:1] in ((), (seat,)) else ARM_NEAR_A_CORNER if seat in laid.arm else OTHERS_ARM
    return by_arm + (place(laid.gaps[seat]) if laid.gaps else 0.0)
