"""The part of explaining a set that is the same in any game."""

from companion.referee.places import nearest_first
from companion.referee.search import MARGIN
from companion.referee.sets import costs
from companion.referee.sets.evidence import SetDoubt, SetLaid
from companion.rules.moves import Seat


def owners(laid: SetLaid, players: int) -> dict[Seat, float]:
    """Who may have laid it, and what each costs."""
    said = laid.seat if laid.gaps or laid.seat is not None else laid.arm[0]
    return {seat: costs.owner(laid, seat) for seat in range(players)} if said is None else {said: 0.0}


def owner_of(laid: SetLaid) -> Seat:
    """The likeliest."""
    return laid.seat if laid.seat is not None else nearest_first(laid.gaps)[0] if laid.gaps else laid.arm[0]


def is_seen_again(laid: SetLaid, holder: Seat | None) -> bool:
    """Whether it is only a set that has been scored, where it belongs."""
    if holder is None or laid.second:
        return False
    return not laid.gaps or costs.place(laid.gaps[holder]) <= MARGIN or laid.unclear is not None


def doubt_about(laid: SetLaid, out_of_turn: bool = False) -> SetDoubt | None:
    if not laid.sure:
        return SetDoubt.UNSURE
    return SetDoubt.WHETHER if laid.seat is None and (laid.unclear or laid.doubted or out_of_turn) else None
