"""Fairy Legend Misfitz's rules in our own words, numbered as the printed ones are."""

from companion.rules.moves import Clause

DEAL = Clause(
    "rule 1",
    "Everybody starts with 12 counters and puts 5 of them in the pool. Half the cards are dealt, or all "
    "of them, and the rest are the reserve.",
    "Two to twelve can play, and half of an odd number rounds up.",
)
ORDER = Clause(
    "rule 2",
    "A figure is built head first, then body, then legs. In the standard game only one is open at a "
    "time; in the alternative game you may always start another.",
)
DRAW = Clause(
    "rule 2",
    "With nothing to play, you draw from the reserve.",
    "A drawn card that fits is played at once, at no cost, unless you chose that it waits.",
)
TURNS = Clause("rule 3", "Play goes round to the left.", "Each turn is one card, and nobody is skipped.")
HOLDER = Clause(
    "rule 2",
    "Whoever holds the next card plays it, without waiting for a turn.",
    "Those who are skipped lose nothing. If nobody has a card, you pass in turn. Only one figure is open.",
)
EXTRA_GO = Clause(
    "rule 3",
    "Making a trick earns another go, to start a new figure.",
    "Passing that go is free, and you draw nothing.",
)
WHOLE_FIGURE = Clause(
    "rule 3",
    "Holding all three parts of a figure, you may lay it as a trick and take 5, or swap cards with "
    "another player.",
    "Lay it on your turn, whatever is open, and leave it face up until it is scored. Its head earns "
    "nothing, and you go again. A swap is card for card, if both agree.",
)
HEAD = Clause("rule 4", "Playing a head takes 3 counters from the pool.")
TRICK = Clause("rule 4", "Playing the legs makes a trick, and takes 5 counters from the pool.")
PASS = Clause("rule 4", "With no card to play, you pay 1 counter and draw from the reserve.")
WRONG_CARD = Clause(
    "rule 4", "A wrong card costs 2 counters.", "The card goes back to your hand, and the turn stays put."
)
HELD_BACK = Clause(
    "rule 4", "Passing while you hold a card that fits costs 1 counter.", "That is on top of the pass."
)
REFILL = Clause(
    "rule 5",
    "When the pool runs dry, everybody puts in 5.",
    "That happens just before a payout that would empty it. Anyone who cannot pay borrows from the box.",
)
THE_END = Clause(
    "rule 6",
    "The game ends when somebody has no cards left. The player with most tricks wins and takes the "
    "pool, and equals divide it.",
    "What will not divide stays in the pool.",
)

# The gentler games, and the rules above as they read with no turns or no counters.
QUICK = Clause("rule 2", "Quick: whoever has the next card plays it, and you pass only when nobody has.")
LITTLE_ONES = Clause(
    "rule 2",
    "For little ones: play the quick game with four tales, all dealt, and no counters. Nobody ever passes.",
)
ONE_FIGURE = Clause("rule 2", "Build one figure at a time: head first, then body, then legs.")
ALL_DEALT = Clause(
    "rule 2",
    "Whoever has the next card plays it. Anyone with a head may start the next figure.",
    "There are no turns to wait for, so nobody ever passes.",
)
UNPAID_TRICK = Clause("rule 4", "Playing the legs makes a trick: keep that figure, face down.")
UNPAID_PASS = Clause(
    "rule 4",
    "With no card to play, you draw from the reserve, if there is one.",
    "A drawn card that fits is played at once, unless you chose that it waits.",
)
UNPAID_FIGURE = Clause(
    "rule 3",
    "Holding all three parts of a figure, you may lay it as a trick.",
    "Lay it whenever you may play, whatever is open, and leave it face up until it is scored.",
)
UNPAID_END = Clause(
    "rule 6", "The game ends when somebody has no cards left. Most tricks wins, and equals share the win."
)
