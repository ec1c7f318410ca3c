"""Cinderella's rule sheet."""

from companion.games.cinderella.rules import RULES, clauses
from companion.printing.leaflet import Leaflet, Section

_CARDS = Section(
    "The cards",
    (
        "Black names make sets: there are twelve, with three cards of each. Red names, marked F, are the "
        "finals, with two of each. Blue names are the two prizes.",
        clauses.PACK,
    ),
)
_DEAL = Section(
    "The deal",
    (
        "Put the prizes face up in the middle. Shuffle the rest and deal them. The dealer keeps what is "
        "left over.",
    ),
    (
        ("Players", "Cards each", "Sets to go out", "Hands to play"),
        ("3", "10", "3", "6, 9 or 12"),
        ("4", "10", "3", "4, 8 or 12"),
        ("5", "8", "2", "5 or 10"),
    ),
)
_TURN = Section("Your turn", (clauses.TURNS, "Pass your cards face down, and never two finals together."))
_PRIZES = Section("The prizes", (clauses.CINDERELLA, clauses.PRINCE))
_GOING_OUT = Section("Going out", (clauses.LAST_SET, clauses.GOING_OUT))
_SCORING = Section(
    "Scoring",
    ("When a hand ends, everybody adds up their sets and their prize.", clauses.SET, clauses.WINNER),
)

LEAFLET = Leaflet(
    title=RULES.title,
    aim="For 3 to 5 players. Collect sets of three, win the prizes, and be first to go out.",
    pictures=("bruno", "coach", "cinderella", "palace", "prince", "glass-slipper", "lucifer"),
    stack=1,
    columns=((_CARDS, _DEAL, _TURN), (_PRIZES, _GOING_OUT, _SCORING)),
)
