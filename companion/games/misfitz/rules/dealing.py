"""Fairy Legend Misfitz: how a game starts."""

from collections.abc import Mapping

from companion.games.misfitz.rules import clauses
from companion.games.misfitz.rules.model import (
    CARDS,
    COUNTERS_EACH,
    FIGURES,
    PARTS,
    PLAYERS,
    STAKE,
    Options,
    Payment,
    State,
)
from companion.rules.moves import OPTIONS, Header, IllegalMove, check_seat
from companion.rules.options import Option, check_names, chosen, refuse

VARIANT = Option(
    "variant",
    "Open figures",
    {"standard": "One (standard)", "alternative": "Many (alternative)"},
    ("Finish a figure before the next is begun", "Any head may begin another figure"),
)
DEAL = Option(
    "deal",
    "Deal",
    {"half": "Half the cards", "all": "All the cards"},
    ("The rest are a reserve, drawn from on a pass", "There is no reserve, and nobody draws"),
)
DRAW = Option(
    "draw",
    "A drawn card that fits",
    {"plays": "Plays at once", "waits": "Waits a turn"},
    ("Playing it saves you from paying", "You pay, and keep it for your next turn"),
)
ORDER = Option(
    "order",
    "Who plays next",
    {"turns": "Each in turn", "holder": "Whoever has the card"},
    ("Play if you can, or else pass", "You pass only when nobody can play"),
)
COUNTERS = Option(
    "counters",
    "Counters",
    {"pool": "With a pool", "none": "None"},
    ("Heads and tricks win them, and passes cost one", "Nothing is paid or won but tricks"),
)
LISTED = ORDER, VARIANT, DEAL, DRAW, COUNTERS
IN_TALES = Option("figures", "Figures", {"in-tales": "In tales", "apart": "With no tales"})
"""The pack decides it, so nobody is asked."""


def options(players: int) -> tuple[Option, ...]:
    return LISTED


def start(header: Header) -> State:
    players = len(header.players)
    if players not in PLAYERS:
        raise IllegalMove(clauses.DEAL, "Misfitz is for 2 to 12 players, not {players}", players=players)
    check_seat(header.dealer, players)
    picked = _picked(header.options)
    pack = len(CARDS) - len(PARTS) * len(picked.without)
    dealt = pack if picked.deal == "all" else (pack + 1) // 2
    if dealt < players:
        template = "dealing {dealt} cards to {players} players leaves a hand empty"
        raise IllegalMove(clauses.DEAL, template, dealt=dealt, players=players)
    first, seats = (header.dealer + 1) % players, range(players)
    stake, kept = (STAKE, COUNTERS_EACH - STAKE) if picked.has_counters else (0, 0)
    return State(
        names=header.names,
        options=picked,
        dealer=header.dealer,
        turn=first,
        counters=(kept,) * players,
        pool=stake * players,
        cards=tuple(dealt // players + ((seat - first) % players < dealt % players) for seat in seats),
        reserve=pack - dealt,
        tricks=((),) * players,
        payments=tuple(Payment(seat, -stake, kept, clauses.DEAL) for seat in seats if stake),
    )


def _picked(given: Mapping[str, object]) -> Options:
    check_names(given, (*(option.name for option in LISTED), "without", IN_TALES.name))
    picked = Options(
        without=_without(given), **{option.name: chosen(given, option) for option in (*LISTED, IN_TALES)}
    )
    if picked.to_the_holder and picked.variant != "standard":
        template = "order 'holder' is for the standard variant only, not {variant!r}"
        raise IllegalMove(clauses.HOLDER, template, variant=picked.variant)
    return picked


def _without(given: Mapping[str, object]) -> frozenset[str]:
    figures = given.get("without", [])
    if not isinstance(figures, list | tuple):
        refuse("without", figures, "a list of figures")
    for figure in figures:
        if figure not in FIGURES:
            raise IllegalMove(OPTIONS, "there is no figure called {figure!r} to leave out", figure=figure)
    return frozenset(figures)
