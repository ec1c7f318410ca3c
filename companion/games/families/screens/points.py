"""The points and sets of Families, as the shared screens list them."""

from companion.data.match import Change, Match
from companion.games.families.rules import clauses
from companion.games.families.rules.model import State
from companion.packs import Pack
from companion.rules.playthrough import Playthrough
from companion.rules.words import counted
from companion.ui.game_ui import Board, Offer, Reason


def reasons(playthrough: Playthrough[State], pack: Pack) -> list[Reason]:
    state = playthrough.state
    return [
        Reason(seat, pack.title(name), state.values[name], clauses.SET, pack.picture(name))
        for name, seat in state.holders.items()
    ] + Reason.by_hand(state.adjustments)


def offers(state: State, field: str) -> list[Offer]:
    return [Offer(name, name, name not in state.holders) for name in (*state.to_lay, *state.holders)]


def to_go(state: State) -> str:
    return f"{counted(len(state.to_lay), 'set')} to go"


def board(match: Match[State], change: Change[State] | None, pack: Pack) -> Board:
    state = match.state
    last = next(reversed(list(state.holders)), None)
    return Board(
        due="" if last else f"{state.names[state.dealer]} deals",
        face=last,
        to_do=f"{state.names[state.holders[last]]} has {pack.title(last)}" if last else "",
        footing=to_go(state),
        remarks=tuple(counted(len(state.sets(seat)), "set") for seat in state.seats),
    )
