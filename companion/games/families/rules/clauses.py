"""The rules of Families in our own words. How a player comes by a set is not refereed."""

from companion.rules.moves import Clause

DEAL = Clause("rule of dealing", "Two to eight can play. Deal all the cards, and the dealer's left starts.")
ASKING = Clause(
    "rule of asking",
    "Ask any player for a card of a set that you have begun. If they hand it over, ask again. If they do "
    "not have it, the turn is theirs.",
    "Play Go Fish, Pairs or your own way if you like: only the sets are scored.",
)
SET = Clause(
    "rule of sets",
    "When you have a whole set, lay it face up in front of you. It scores once: a point, unless the pack "
    "gives it another value.",
    "You may lay a set at any time, and the turn is then yours.",
)
WINNER = Clause(
    "rule of winning",
    "The game ends with the last set, and the highest total wins.",
    "Equal totals share the win.",
)
