"""Cinderella's points and cards, as the shared screens list them."""

from companion.data.match import Change, Match
from companion.games.cinderella.rules import clauses, telling
from companion.games.cinderella.rules.model import Points, State
from companion.packs import Pack
from companion.rules.moves import Seat
from companion.rules.playthrough import Playthrough
from companion.rules.words import counted
from companion.ui.game_ui import Board, Offer, Reason
from companion.ui.moves.latest import latest


def named(points: Points, pack: Pack) -> str:
    return "Going out" if points.clause is clauses.GOING_OUT or not points.face else pack.title(points.face)


def reasons(playthrough: Playthrough[State], pack: Pack) -> list[Reason]:
    state = playthrough.state
    scored = [
        Reason(
            points.seat,
            f"Hand {number}: {named(points, pack)}",
            points.amount,
            points.clause,
            pack.picture(points.face) if points.face else None,
        )
        for number, hand in enumerate((*state.finished, state.hand), start=1)
        for points in hand.points
    ]
    return scored + Reason.by_hand(state.adjustments)


def remark(state: State, seat: Seat) -> str:
    feats = telling.feats(state)[seat]
    return f"Best hand {feats.best}, {counted(feats.prizes, 'prize')}"


def offers(state: State, field: str) -> list[Offer]:
    if field == "finals":
        return [Offer(final, final) for final in state.deal.finals]
    # Sets keep their places as others are laid, so that a finger learns where each is.
    return [Offer(name, name, state.hand.holder(name) is None) for name in state.deal.sets]


def board(match: Match[State], change: Change[State] | None, pack: Pack) -> Board:
    state = match.state
    laid = state.hand.laid[-1:]
    return Board(
        due=pack.title(laid[0]) if laid else f"{state.names[state.dealer]} deals",
        face=laid[0] if laid else None,
        to_do=latest(match.playthrough, change, pack.title),
        footing=f"Hand {min(len(state.finished) + 1, state.options.hands)} of {state.options.hands}",
        remarks=tuple(f"{state.hand.score(seat)} this hand" for seat in state.seats),
    )
