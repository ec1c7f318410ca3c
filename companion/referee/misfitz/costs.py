"""What it costs a reading of Misfitz to need each thing to have happened.

A cost is about -ln(how often it happens): 3 is one time in 20, and 6 is one in 400.
"""

# Arms.
ARM_NEAR_A_CORNER = 0.5
"""It came in between two seats, and was the further one's."""
NEIGHBOURS_ARM = 5.3
"""It came in at a neighbour's place."""
OTHERS_ARM = 7.0
"""It came in at any other place."""

# Signs that a move should have left.
MISSED_VISIT = 3.0
"""A hand went to the reserve or the pool unseen."""
UNPAID = 5.0
"""Neither a visit nor the count shows a payment, so it was forgotten."""
ONLY_COUNTED = 2.0
"""The count shows a payment whose visit was missed."""
PRESSED_FIRST = 1.0
"""Each sign that a pressed pass has yet to leave, as many press before they draw and pay."""
LATE_SIGN = 1.0
"""A sign came after the next one."""
OVERTAKEN = 2.0
"""It came only after the next move."""

# Signs that no move explains.
TIDYING = 3.3
"""A hand at the reserve or the pool only straightened it, or stopped on its way."""
DEALING = 1.0
"""The same before the first card or after the last, when the pack is being dealt or put away."""
MISCOUNT = 4.8
"""The pool changed by the wrong amount, or the reserve ran out at the wrong time."""
TOOK_INSTEAD = 3.0
"""The pool fell when a hand was thought to pay in. More likely it took the prize for a card not yet read."""
SLOW_DRAW = 2.8
"""A drawn card was played only after a lull."""

# Passes and presses.
PASS = 0.1
"""Passes are common: this only puts the reading with fewer of them first."""
OPENING_PASS = 4.0
"""Nearly every hand holds a head, so signs before the first card are seldom a pass."""
UNPRESSED = 3.0
"""Players who press forgot to, once or several times running."""
NOBODY_NOTICED = 2.6
"""And the next player went ahead though the light was on another, with no arm to show it."""
STRAY_PRESS = 6.0
"""A press out of turn meant nothing."""
PRESSED_TOO_SOON = 2.8
"""A player pressed, and then found that they could play."""
HASTY_PRESS = 2.6
"""What looked like a bounce was a second press."""
OUT_OF_ORDER = 2.6
"""Two things that were close in time came the other way round."""
LONG_OUT_OF_ORDER = 6.0
"""A player pressed only after the next had played, or two cards were read in the wrong order."""

# Cards.
HELD_BACK = 5.5
"""A player who has passed since the last card had this one all along."""
PIECEMEAL = 3.0
"""Three parts that came from one hand at one go were not a whole figure."""
HIDDEN_PART = 4.0
"""Two parts were a whole figure with one card hidden."""
UNSEEN_LEGS = 2.0
"""Legs were laid and scooped up unseen. It is refunded when that player goes to the pool."""
ONLY_MOVED = 4.0
"""An open figure that left the table was not finished."""
WRONG_COUNT = 3.0
"""An answer shows that a hand was miscounted."""
AFTER_THE_END = 4.0
"""A card or a press came when the game was over, as hands were shown."""
MISFIT = 8.0
"""A card does not fit."""


def arm(seats: tuple[int, ...], seat: int, players: int) -> float:
    if not seats or seat == seats[0]:
        return 0.0
    if seat in seats:
        return ARM_NEAR_A_CORNER
    return NEIGHBOURS_ARM if (seat - seats[0]) % players in (1, players - 1) else OTHERS_ARM
