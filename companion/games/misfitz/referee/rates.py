"""How often each thing happens in Misfitz, and how often the camera sees it.

The camera's rates are counted by the `hard_table` benchmark. Those of the players' habits are by judgement.
A `Rate` goes on to follow the table that is being watched.
"""

from dataclasses import dataclass

from companion.referee.rates import Rate


@dataclass(frozen=True, slots=True, eq=False)
class Sign:
    """Something that a move leaves to be seen."""

    seen: Rate
    late: float
    """The share of those seen that come only after the next move."""
    patience: int
    """How many more moves it may then take."""


DRAW = Sign(Rate(0.95), late=0.03, patience=1)
PAYMENT = Sign(Rate(0.95), late=0.08, patience=3)
REFILL = Sign(Rate(0.5), late=0.3, patience=2)
"""Everybody reaches in at once, so their visits are often missed, and are not told apart."""
PRESS = Sign(Rate(0.9, trust=10), late=0.03, patience=1)
FREE_PRESS = Sign(Rate(0.7, trust=4), late=0.03, patience=1)
"""For passing up an extra go."""
NEEDLESS_PRESS = Sign(Rate(0.03, trust=5), late=0.03, patience=1)
"""Where nobody need press."""
GATHERING = Sign(Rate(0.9, trust=5), late=0.15, patience=3)
PART = Sign(Rate(0.96), late=0.03, patience=2)
"""Each other card of a whole figure."""
CARD = Sign(Rate(0.3), late=1.0, patience=2)
"""A card that was not seen to be laid. It is waited for as long as its figure is open."""
REACH = Sign(Rate(0.8), late=0.05, patience=1)
"""The visit that laid such a card."""

UNSEEN_CARD = Rate(0.012, trust=60)
"""Cards that stay where they are laid, and are not listed."""
SCOOPED = Rate(0.25, trust=8)
"""Legs that are gathered up as they land, and so are never listed."""
UNSEEN_TOO = 0.2
"""The same for the next card of that figure, which lies in the same glare."""
UNWATCHED = 0.1
"""Cards that may have come and gone while the camera was off."""
MARKED_DRAW, NEEDLESS_MARK = Rate(0.4, trust=3), Rate(0.03, trust=5)
"""Drawn cards for which "Drew a card" is pressed: where players press, and where they need not."""
MISMARKED = 0.002
"""Cards that are so marked, and were not drawn by that player."""

FALSE_DRAW, FALSE_PAYMENT, FALSE_REACH = Rate(0.08), Rate(0.09), Rate(0.2)
"""Visits that are no move, for each move: tidying, resting, shadows and glare."""
DEALING = 0.5
"""The same before the first move."""
PUTTING_AWAY = 0.05
"""And after the last."""
SLOW_DRAW = 0.25
"""Drawn cards that are still being looked at after a lull."""
PASSES_IN_A_LULL = 2
PRESSED_FIRST = 0.4
"""Presses that come before the draw and the payment."""
PRESSED_FOR_A_CARD = 0.007
"""Turns in which a player presses and then finds a card, or presses to say that one is played."""
PRESSED_ANYWAY = 0.3
"""The least chance of a pass that is pressed. Players know their cards, and packs are poorly shuffled."""
PRESSED_AGAIN = 0.05
"""Passes whose player presses twice, to be sure."""
HASTY_PRESS = 0.05
"""Passes that are pressed within a quarter of a second of the last."""
FORGOTTEN_TOO = 0.2
"""Passes with no press, just after another."""
RACING = 0.4
"""Presses that were made while a card was on its way, and belong before it."""
AFTERTHOUGHT = 0.1
"""Presses that follow their pass only after a lull."""

MISCOUNT = Rate(0.02, trust=50)
"""Sure counts of the pool that are not what the last one and the payments make."""
BY_ONE, BY_MORE = 0.3, 0.03
"""The share of those that are out by each particular number."""
LASTING = 0.3
"""The share that stay out, as when a payment is forgotten. The rest are a hidden counter or a slow payer."""
PUT_RIGHT = 0.3
"""Counts that agree with the rules again, after they were out."""
FINE_PAID = 0.3
"""Wrong cards that are paid for before anybody taps."""
ANOTHERS_FINE = 0.01
"""Those that are paid by another than the one whose arm brought the card."""
FINE_FOR_NO_CARD = 0.02
"""Fines that are touched in when no wrong card has been seen."""
RESERVE_MISLAID = 0.005
"""The reserve goes out of sight, or stays in it, when by the count it should not."""

STRAY_CARD, STRAY_UNSURE = 0.0004, 0.004
"""For each face, in each turn: it is listed and was not played. It was wrong, shown, or in a hand."""
BY_SEAT_ON_TURN = 0.6
"""The share of those that come from the seat on turn, as a wrong card does."""
TAKEN_BACK = 0.01
"""Cards that fit, and go back to the hand."""
SHOWN = 0.002
"""For each face: it is put down after the end."""
SEEN_AGAIN = 0.01
"""A card that has been played is listed anew."""
STRAY_STAYS, FITTING_STAYS = 0.1, 0.01
"""Cards that were not played and still lie there for long: any, and one that fits and lies in the open."""
PLAYED_AT_A_SEAT, STRAY_AT_A_SEAT = Rate(0.1, trust=5), 0.6
"""Cards that lie close to a seat: of those that were played, and of those that were not."""
FIRST_LOOK, OTHER_LOOK, NO_LOOK, MISREAD = 0.7, 0.08, 0.01, 0.00001
"""An unsure card is read as what it is, has that among its others, or neither; a sure one is another card."""
APART = 0.15
"""Bodies and legs that do not seem to lie against their figure."""
FANNED = 0.02
"""Played cards that overlap another figure's."""
AT_ONCE, SLOWLY, OVERTAKING = 0.8, 0.1, 0.02
"""A whole figure's next card comes at once, or later; a card that was played by itself comes at once."""
LOST, LOST_UNTOUCHED = 0.001, 0.02
"""Cards of an open figure leave the table for good: in a hand, or with none seen."""
LEFT_BEHIND = 0.05
"""Tricks of which a card is still listed when the rest have gone."""
GATHERED_LATE = 0.05
"""Tricks that are gathered only several moves later."""
ANOTHER_GATHERS = 0.03
"""Tricks that a neighbour gathers, or whose pile is taken for another's."""
PILED_ANYWAY = 0.2
"""A pile changes just after cards leave that were no trick."""

HOLDS_THE_CARD = 0.3
"""Roughly, turns in which a card is played. It only orders the search."""
HELD_BACK = 0.005
"""Turns in which a card that fits is overlooked."""
LEAST_STUCK = 0.02
"""However many cards fit, a hand lacks them all this often."""
MOST_WITH_A_HEAD = 0.9
"""Heads are played early, so later on fewer hands hold one than their number suggests."""
JUMPING_IN = 0.3
"""Heads that, with play to the holder, come from whoever is quickest and not from the next in turn."""
WHOLE_KEPT = 0.05
"""Turns in which a whole figure is kept in the hand. After the first round, most are made whole by a draw."""
MISDEALT, MISDEALT_BLIND = 0.004, 0.05
"""Hands that hold a card more or fewer than is counted: with the camera, and when no draw can be seen."""
BY_ONE_MORE = 0.2
"""Those that are out by each further card."""
TRICK_UNSEEN = 0.03
"""For each seat, where a hand was miscounted and there are no counters: it won a trick unseen."""
