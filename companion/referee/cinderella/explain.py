"""Cinderella, as the search sees it: whose each set is, in which order they came, and in which hand."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.referee import presses, search
from companion.referee.cinderella import costs
from companion.referee.cinderella.evidence import Slid
from companion.referee.evidence import Evidence, Pressed
from companion.referee.presses import PressDoubt, passes_to
from companion.referee.sets.costs import REFUSED
from companion.referee.sets.evidence import SetDoubt, SetLaid, SetVerdict, Swept
from companion.referee.sets.explain import doubt_about, is_seen_again, owners
from companion.rules.cinderella import CINDERELLA
from companion.rules.cinderella.model import Lay, Redeal, State
from companion.rules.moves import IllegalMove, Move, Pass, Seat


class CinderellaMemo(NamedTuple):
    cleared: int = 1
    """The last deal for which the table has been swept. Until the next sweep, hands are only being shown."""
    laid_by: Seat | None = None
    """Who has just laid a set, and has yet to pass two cards, though the turn has moved."""


Step = search.Explanation[State, CinderellaMemo]


def explain(state: State, memo: CinderellaMemo, evidence: Evidence) -> Iterator[Step]:
    start = Step(state, memo)
    match evidence:
        case _ if state.over:
            yield start
        case SetLaid():
            yield from _laid(start, evidence)
        case Swept():
            yield _swept(start, evidence)
        case Slid():
            yield _slid(start, evidence)
        case Pressed():
            yield from _pressed(start, evidence)


def swap_cost(earlier: Evidence, later: Evidence) -> float:
    if isinstance(earlier, Pressed) or isinstance(later, Pressed):
        return costs.OUT_OF_ORDER if presses.may_swap(earlier, later) else math.inf
    if isinstance(earlier, SetLaid) and isinstance(later, SetLaid):
        return costs.AT_ONCE if came_together(earlier, later) else math.inf
    return (
        costs.AT_ONCE if isinstance(earlier, Slid) and isinstance(later, SetLaid) and later.took else math.inf
    )


def came_together(earlier: SetLaid, later: SetLaid) -> bool:
    return (
        bool(earlier.gaps and later.gaps) and not earlier.first and later.at - later.took <= earlier.at + 1e-6
    )


def passes_before(state: State, seat: Seat) -> tuple[Pass, ...]:
    """What strict turns need before this seat may lay."""
    if state.options.turns == "loose":
        return ()
    return passes_to(state, seat, at_least=max(0, len(state.names) - state.hand.turns))


def refusal(state: State, lay: Lay) -> IllegalMove | None:
    """Why a set cannot be laid, even with whatever passes and finals it lacks."""
    passes = passes_before(state, lay.seat) if lay.seat in state.seats else ()
    try:
        _making(
            Step(state, CinderellaMemo()), *passes, replace(lay, finals=lay.finals or state.deal.finals[0])
        )
    except IllegalMove as refused:
        return refused
    return None


def pair_among(finals: Sequence[str], state: State) -> str | None:
    copies = Counter(face for face in finals if face in state.deal.finals)
    if not copies:
        return None
    [(face, most)] = copies.most_common(1)
    return face if most >= 2 or (state.options.finals == "any" and copies.total() >= 2) else None


def _making(step: Step, *moves: Move) -> Step:
    state = step.state
    for move in moves:
        state = CINDERELLA.apply(state, move)
    laid_by = moves[-1].seat if isinstance(moves[-1], Lay) else None
    return replace(
        step, state=state, memo=CinderellaMemo(step.memo.cleared, laid_by), moves=(*step.moves, *moves)
    )


def _cleared(step: Step) -> Step:
    return replace(step, memo=CinderellaMemo(step.state.deals))


def _laid(start: Step, laid: SetLaid) -> Iterator[Step]:
    if laid.new_deal:
        start = _making(start, Redeal(by="touch"))
    if laid.new_deal or laid.by != "camera":
        start = _cleared(start)
    state = start.state
    if is_seen_again(laid, state.hand.holder(laid.name)) or start.memo.cleared < state.deals:
        yield start
    elif refusal(state, Lay(0, laid.name)):
        yield replace(start, cost=REFUSED, doubt=SetDoubt.REFUSED if laid.sure else SetDoubt.UNSURE)
    else:
        for seat, cost in owners(laid, len(state.names)).items():
            yield _laid_by(replace(start, cost=cost), laid, seat)


def _laid_by(start: Step, laid: SetLaid, seat: Seat) -> Step:
    state = start.state
    passes = [replace(each, by=laid.by, inferred=laid.by == "camera") for each in passes_before(state, seat)]
    unpressed = bool(passes) and not (laid.sight.hands_free and laid.by == "camera")
    pair = laid.pair or pair_among(laid.finals, state)
    doubt = doubt_about(laid, unpressed)
    if doubt is None and state.needs_finals(seat) and pair is None:
        doubt = SetDoubt.FINALS
    finals = (pair or state.deal.finals[0]) if state.needs_finals(seat) else None
    step = _making(start, *passes, Lay(seat, laid.name, finals, by=laid.by, at=laid.stamp, ms=laid.ms))
    verdict = SetVerdict(seat, step.state.scores[seat] - state.scores[seat])
    return replace(step, cost=step.cost + costs.UNPRESSED * unpressed, verdict=verdict, doubt=doubt)


def _swept(start: Step, swept: Swept) -> Step:
    if not start.state.hand.points:
        return _cleared(start)
    if swept.dealt_again:
        return _cleared(_making(start, Redeal(by="touch")))
    return replace(start, cost=costs.UNSEEN_END, doubt=SetDoubt.HAND_OVER)


def _slid(start: Step, slid: Slid) -> Step:
    """A pass scores nothing, so one that is in any doubt is simply left out."""
    state = start.state
    done = state.hand.turns and state.turn == (slid.seat + 1) % len(state.names)
    may_pass = state.turn == slid.seat or (state.options.turns == "loose" and state.hand.turns)
    if done or not may_pass or start.memo.cleared < state.deals:
        return start
    return _making(start, Pass(slid.seat, by="camera", inferred=True))


def _pressed(start: Step, press: Pressed) -> Iterator[Step]:
    state, strict = start.state, start.state.options.turns == "strict"
    if press.hasty:
        yield start
        start = replace(start, cost=costs.HASTY_PRESS)
    move = Pass(state.turn if press.seat is None else press.seat, by=press.by, at=press.stamp)
    if strict and move.seat == start.memo.laid_by != state.turn:
        yield start
    elif strict and move.seat != state.turn:
        step = _making(start, *passes_to(state, move.seat), move)
        yield replace(
            step, cost=step.cost + costs.UNPRESSED, doubt=None if press.meant else PressDoubt.OUT_OF_TURN
        )
        if not press.meant:
            yield replace(start, cost=costs.STRAY_PRESS, doubt=PressDoubt.OUT_OF_TURN)
    else:
        yield _making(start, move)


EXPLAINER = search.Explainer(explain, swap_cost)
