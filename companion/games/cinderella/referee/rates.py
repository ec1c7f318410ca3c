"""How often each thing happens in Cinderella, besides `sets.rates`. These are by judgement."""

UNSEEN_LAST_SET = 0.1
"""Hands whose last set is swept up before the camera has read it."""
PUT_AWAY = 0.03
"""Hands in which all the sets are put away, and play goes on."""
REDEALT, REDEALT_UNSWEPT = 0.02, 0.002
"""Hands that are void: with the table swept, and with a scored set coming down again on the old ones."""
DEALT_QUICKLY = 0.05
"""Hands whose first set comes soon after the sweep, for each put-away hand whose next set does."""
SHOWN = 0.3
"""After a hand, a set that was still held is put down for all to see."""
SHOWN_AT_ONCE = 0.002
"""The same at the very moment of the last set."""
AFTER_THE_END = 0.05
"""A set is laid after the last hand has been cleared away."""
PAIR_HIDDEN, NO_PAIR = 0.1, 0.03
"""A last set that needs finals has none in view: they are hidden, or it should not have been laid."""
NEEDLESS_PAIR = 0.3
"""A pair of finals lies beside a set that needs none."""
PRIZE_MISPLACED = 0.005
"""A prize's card lies before somebody who has not won it."""
UNPRESSED = 0.05
"""In strict turns, players who press forgot to, once or several times running."""
IN_ORDER_SEEN = 1.1
"""Of sets that came together, the order in which they were read is a little the likeliest."""
