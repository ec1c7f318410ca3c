"""Makes Misfitz's moves in a reading, and keeps account of the signs that each should leave."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.referee import search
from companion.referee.evidence import Sight
from companion.referee.misfitz import costs
from companion.rules.misfitz import MISFITZ
from companion.rules.misfitz.model import FOR_A_PASS, FOR_A_WRONG_CARD, State
from companion.rules.moves import IllegalMove, Move, Pass, Seat

MOVES_TO_PAY = 4
"""Play goes on while children count out five, but not for longer than this."""


class Sign(Enum):
    DRAW = auto()
    PAYMENT = auto()
    PRESS = auto()


class Owed(NamedTuple):
    """A sign that a move has yet to leave."""

    sign: Sign
    seat: Seat
    amount: int = 0
    """What the pool gains by it."""
    refund: float = 0.0
    """What the reading gets back if it comes."""
    forfeit: float = 0.0
    """What the reading pays if it never does."""
    moves: int = MOVES_TO_PAY
    """How many more moves it may take."""

    def overtaken(self) -> "Owed":
        sign, seat, amount, refund, forfeit, moves = self
        return Owed(sign, seat, amount, max(0.0, refund - costs.OVERTAKEN), forfeit, moves - 1)


class MisfitzMemo(Struct, frozen=True, cache_hash=True):
    drew: Seat | None = None
    """The seat on turn, if it has been to the reserve."""
    pressed_too_soon: Seat | None = None
    owed: tuple[Owed, ...] = ()
    uncounted: int = 0
    """What the pool should have gained since it was counted."""
    missing: int = 0
    """By how much that count fell short. A hidden counter may turn up, or a slow payer finish."""
    counted: bool = False
    """The reserve ran out just when it should, which shows that no draw was missed."""
    passes: int = 0
    """Since the last card."""


Step = search.Explanation[State, MisfitzMemo]


@lru_cache(maxsize=512)
def after(state: State, move: Move) -> State | None:
    """None if the rules refuse the move. Many readings share a state, hence the cache."""
    try:
        return MISFITZ.apply(state, move)
    except IllegalMove:
        return None


def noting(step: Step, cost: float = 0.0, **memo: object) -> Step:
    return replace(step, cost=step.cost + cost, memo=replace(step.memo, **memo))


def paying_off(step: Step, owed: Owed, cost: float = 0.0) -> Step:
    rest = list(step.memo.owed)
    rest.remove(owed)
    return noting(step, cost - owed.refund, owed=tuple(rest))


def may_be_fined(step: Step, seat: Seat) -> Step:
    """Players often pay for a wrong card before anybody has tapped, and that is no pass."""
    return noting(step, owed=(*step.memo.owed, Owed(Sign.PAYMENT, seat, FOR_A_WRONG_CARD)))


def making(step: Step, move: Move, sight: Sight, cost: float = 0.0, *owes: Owed) -> Step | None:
    """One more move. It must account for any draw or press that the memo holds, or pay for it here."""
    state, memo = after(step.state, search.bare(move)), step.memo
    if state is None:
        return None
    cost += costs.TIDYING * (memo.drew is not None) + costs.STRAY_PRESS * (memo.pressed_too_soon is not None)
    # A refill that never came is one surprise, however many should have paid.
    cost += max((each.forfeit for each in memo.owed if each.moves == 1), default=0.0)
    owed = [each.overtaken() for each in memo.owed if each.moves > 1]
    if sight.pool and not isinstance(move, Pass):
        owed += [
            Owed(Sign.PAYMENT, each.seat, -each.amount, 0, costs.MISSED_VISIT) for each in state.payments
        ]
    passes = memo.passes + 1 if isinstance(move, Pass) else 0
    memo = MisfitzMemo(None, None, (*owed, *owes), memo.uncounted, memo.missing, memo.counted, passes)
    return Step(state, memo, step.cost + cost, (*step.moves, move), step.verdict, step.doubt)


def passing(step: Step, sight: Sight, pressed: Pass | None = None, paid: bool = False) -> Step:
    """The seat on turn passes. Each sign that is missing is charged now, and refunded if it comes."""
    state, seat = step.state, step.state.turn
    cost, owes, seen = costs.PASS, [], paid
    if step.memo.drew == seat and not state.extra_go:
        step, seen = noting(step, drew=None), True
    elif sight.reserve and state.reserve and not state.extra_go:
        cost += (missed := costs.PRESSED_FIRST if pressed else costs.MISSED_VISIT)
        owes.append(Owed(Sign.DRAW, seat, 0, missed - (0 if pressed else costs.LATE_SIGN), moves=2))
    if sight.pool and not paid and not state.extra_go:
        cost += (
            missed := costs.PRESSED_FIRST if pressed else costs.UNPAID if sight.count else costs.MISSED_VISIT
        )
        owes.append(
            Owed(Sign.PAYMENT, seat, FOR_A_PASS, missed - (0 if pressed else costs.LATE_SIGN), moves=2)
        )
    if not pressed:
        forgot = 0.0 if sight.hands_free or (step.moves and not seen) else costs.UNPRESSED
        cost += forgot
        owes += [Owed(Sign.PRESS, seat, 0, forgot, moves=1)] if seen else []
    passed = making(step, pressed or Pass(seat, by="camera", inferred=True), sight, cost, *owes)
    assert passed, "a pass is legal until the game is over"
    return passed


def turns_in_a_round(start: Step, sight: Sight) -> Iterator[Step]:
    """The start, and then each seat's turn after passes that are only implied, up to a whole round."""
    yield (step := start)
    for _ in start.state.seats if start.state.has_turns else ():
        yield (step := passing(step, sight))


def likely_turns(start: Step, sight: Sight) -> Iterator[Step]:
    for step in turns_in_a_round(start, sight):
        if step.cost > search.HOPELESS:
            return
        yield step


def signless(start: Step, step: Step) -> bool:
    """Whether any of the passes between the two left no sign at all."""
    return len(step.moves) - len(start.moves) > (start.memo.drew is not None)
