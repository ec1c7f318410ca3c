"""Cinderella's rules in our own words, numbered as the printed ones are."""

from companion.rules.moves import Clause

PACK = Clause(
    "rule 2",
    "Three to five can play. Three play without Bruno, the Blue Birds, the Fairy Godmother and the "
    "Stepmother; five play without the Prince.",
)
TURNS = Clause(
    "rule 3",
    "The dealer starts, and each player in turn hands two cards to the left. Once everybody has had a "
    "turn, you may lay one set on yours.",
    "After laying a set you still pass two cards, unless you have gone out.",
)
CINDERELLA = Clause("rule 5", "Whoever lays the first set of a hand takes Cinderella, who is worth 10.")
PRINCE = Clause(
    "rule 6",
    "The Prince, worth 5, goes to the first player with two sets who does not have Cinderella.",
    "If Cinderella's holder reaches two sets first, the Prince waits for the next player, unless you "
    "chose to let him lapse.",
)
LAST_SET = Clause(
    "rule 7",
    "To lay your last set you must have a prize, or show a matching pair of finals.",
    "Five players may choose to let any two finals do.",
)
GOING_OUT = Clause("rule 8", "Laying your last set ends the hand and earns 5 more.", "The deal passes left.")
SET = Clause(
    "rule 9",
    "A set is three cards of one name. It scores the number in its corner, once. Cards left in your "
    "hand cost nothing.",
)
WINNER = Clause("rule 11", "The highest total after the last hand wins.", "Equal totals share the win.")
