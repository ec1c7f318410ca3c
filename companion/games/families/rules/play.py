"""Families: how a game starts, and what each move does."""

from collections.abc import Mapping
from dataclasses import replace

from companion.games.families.rules import clauses
from companion.games.families.rules.model import (
    PLAYERS,
    Lay,
    State,
    Turn,
)
from companion.rules.moves import (
    Adjust,
    End,
    Header,
    Id,
    IllegalMove,
    Move,
    Pass,
    Unknown,
    check_seat,
    seat_of,
)
from companion.rules.options import check_names, refuse, whole_number
from companion.rules.sets import SETS_IN_A_PACK, SIZES, USUAL_SIZE, USUAL_VALUE, VALUES


def start(header: Header) -> State:
    players, given = len(header.players), header.options
    if players not in PLAYERS:
        raise IllegalMove(clauses.DEAL, "Families is for 2 to 8 players, not {players}", players=players)
    check_seat(header.dealer, players)
    check_names(given, ("sets", "size", "values"))
    size = whole_number("size", given.get("size", USUAL_SIZE), SIZES)
    first = (header.dealer + 1) % players
    return State(header.names, size, _values(given), header.dealer, first, {}, (0,) * players)


def _values(given: Mapping[str, object]) -> dict[str, int]:
    sets, values = given.get("sets"), given.get("values", {})
    if not (
        isinstance(sets, list | tuple)
        and len(sets) in SETS_IN_A_PACK
        and all(isinstance(name, str) and name for name in sets)
        and len(set(sets)) == len(sets)
    ):
        refuse("sets", sets, f"a list of {SETS_IN_A_PACK[0]} to {SETS_IN_A_PACK[-1]} different ids")
    if not isinstance(values, dict):
        refuse("values", values, "points by set")
    for name in values:
        if name not in sets:
            raise Unknown(clauses.SET, "option 'values' names {name!r}, which is not a set", name=name)
    return {name: whole_number("values", values.get(name, USUAL_VALUE), VALUES) for name in sets}


def apply(state: State, move: Move) -> State:
    if (seat := seat_of(move)) is not None:
        check_seat(seat, len(state.names))
    if state.over and not isinstance(move, Adjust):
        raise IllegalMove(clauses.WINNER, "the game is over")
    match move:
        case Lay():
            return _lay(state, move)
        case Turn():
            return replace(state, turn=move.seat)
        case Pass():
            return replace(state, turn=(move.seat + 1) % len(state.names))
        case Adjust():
            return replace(state, adjustments=move.added_to(state.adjustments))
        case End():
            return replace(state, over=True)
    raise IllegalMove(clauses.SET, "Families has no such move")


def _lay(state: State, lay: Lay) -> State:
    if lay.set not in state.values:
        raise Unknown(clauses.SET, "this game has no set called {name!r}", name=lay.set)
    if lay.set in state.holders:
        who = state.names[state.holders[lay.set]]
        raise IllegalMove(clauses.SET, "{who} has already laid {set}", who=who, set=Id(lay.set))
    holders = {**state.holders, lay.set: lay.seat}
    return replace(state, holders=holders, turn=lay.seat, over=len(holders) == len(state.values))
