"""How often each thing happens in any game of sets. These are by judgement, and checked by `careless`."""

import math

from companion.referee.places import fit
from companion.referee.sets.evidence import SetLaid, UnclearSet
from companion.rules.moves import Seat

FURTHER = 0.04
"""Table heights nearer to another seat that make a set e times less likely to be one's own."""
FAR, FAR_FURTHER = 0.01, 0.15
"""The share of sets that lie nowhere near their owner, and the same length for those."""
ANOTHERS_ARM = 0.011
"""Sets that a neighbour straightened, or where arms crossed."""
PUSHED_ASIDE = 0.01
"""Sets that end up before another seat, as room is made."""
NO_SET = {
    None: 0.00003,
    UnclearSet.SCATTERED: 0.7,
    UnclearSet.LEFT_OVER: 2.0,
    UnclearSet.ONE_CARD: 0.5,
    UnclearSet.TWO_CARDS: 0.25,
    UnclearSet.SOME_CARDS: 0.25,
}
"""How often cards that look so were only shown or dropped, for each time that they were laid."""
UNSURE_NO_SET, LEFT_ALONE_NO_SET = 0.05, 0.03
FIRST_LOOK, OTHER_LOOK, NO_LOOK = 1.0, 0.15, 0.01
"""An unsure set is read as what it is, has that among its guesses, or neither."""
UNSEEN = 0.005
"""Sets that the camera never lists as they are laid."""
LISTED_LATE = 0.3
"""Those of them that it lists later."""
SEEN_TWICE = 0.01
"""A scored set is listed a second time, or before another seat."""


def by_place(gap: float) -> float:
    return max(math.exp(-gap / FURTHER), FAR * math.exp(-gap / FAR_FURTHER))


def owner(laid: SetLaid, seat: Seat) -> float:
    """How well a seat fits the place and the arm."""
    if not laid.gaps:
        return fit(laid.arm, seat)
    first, arm = by_place(laid.gaps[seat]), max(fit(laid.arm, seat), ANOTHERS_ARM)
    if not laid.moved_to:
        return first * arm
    later = by_place(laid.moved_to[seat]) * max(fit(laid.moved_by, seat), ANOTHERS_ARM)
    # A place where it did not stay says half as much.
    return math.sqrt(first) * arm * max(later, PUSHED_ASIDE)


def no_set(laid: SetLaid) -> float:
    if laid.by != "camera":
        return 0.0
    return max(NO_SET[laid.unclear], UNSURE_NO_SET * (not laid.sure), LEFT_ALONE_NO_SET * laid.left_alone)
