"""Fairy Legend Misfitz's rule sheet."""

from companion.games.misfitz.rules import RULES, clauses
from companion.printing.leaflet import Leaflet, Section
from companion.rules.moves import Clause

_DEAL = Section(
    "The deal",
    (
        "There are eight tales of three figures, and each figure is a head, a body and legs.",
        clauses.DEAL,
        "Deal one card at a time. The player on the dealer's left starts.",
    ),
)
_TURN = Section("Your turn", (clauses.ORDER, clauses.TURNS, clauses.DRAW))
_TRICKS = Section(
    "Tricks",
    (
        "Whoever plays the legs keeps that figure, face down, as a trick.",
        clauses.EXTRA_GO,
        clauses.WHOLE_FIGURE,
        Clause("rule 3", "You choose whom to swap with.", "Both must agree, and it is card for card."),
    ),
)
_POOL = Section(
    "The pool",
    (clauses.HEAD, clauses.TRICK, clauses.PASS, clauses.WRONG_CARD, clauses.HELD_BACK, clauses.REFILL),
)
_END = Section(
    "The end",
    (
        clauses.THE_END,
        Clause("", "Try for all three figures of one tale.", "It earns a cheer, but no counters."),
    ),
)
_GENTLER = Section("Gentler games", (clauses.QUICK, clauses.LITTLE_ONES))
_FIGURES = (
    "queen-of-hearts-1",
    "aladdin-2",
    "blue-beard-1",
    "beauty-and-the-beast-2",
    "sleeping-beauty-1",
    "forty-thieves-2",
    "jack-and-the-beanstalk-3",
)

LEAFLET = Leaflet(
    title=RULES.title,
    aim="For 2 to 12 players. Build fairy-tale figures from head to toe, and make the most tricks.",
    pictures=tuple(f"{figure}-{part}" for figure in _FIGURES for part in ("head", "body", "legs")),
    stack=3,
    columns=((_DEAL, _TURN, _TRICKS), (_POOL, _END, _GENTLER)),
    payments=(
        "Take 3 for a head, and 5 for a trick.",
        "Pay 1 for a pass, 1 more for holding back, and 2 for a wrong card.",
    ),
)
