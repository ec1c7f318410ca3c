"""What a visit, a count or a press may mean."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from companion.referee.evidence import Pressed
from companion.referee.misfitz import costs
from companion.referee.misfitz.evidence import AtPool, AtReserve, Counted, Lull, ReserveGone, Returned
from companion.referee.misfitz.turns import (
    Sign,
    Step,
    likely_turns,
    may_be_fined,
    noting,
    passing,
    paying_off,
    signless,
    turns_in_a_round,
)
from companion.referee.presses import PressDoubt
from companion.rules.misfitz.model import FOR_A_PASS, State
from companion.rules.moves import Pass

MOST_AT_ONCE = 3
"""Payments that one count may show with no visit seen."""


def at_reserve(start: Step, visit: AtReserve) -> Iterator[Step]:
    state, players = start.state, len(start.state.names)
    yield noting(start, costs.TIDYING if state.played else costs.DEALING)
    for owed in start.memo.owed:
        if owed.sign is Sign.DRAW:
            yield paying_off(start, owed, costs.arm(visit.arm, owed.seat, players))
    for step in likely_turns(start, visit.sight):
        seat = step.state.turn
        if step.state.reserve and not step.state.extra_go and step.memo.drew is None:
            yield noting(step, costs.arm(visit.arm, seat, players) + _early(state, step), drew=seat)


def lull(start: Step, lull: Lull) -> Iterator[Step]:
    if start.memo.drew is None:
        yield start
        return
    yield noting(passed := passing(start, lull.sight), _early(start.state, passed))
    yield noting(start, costs.SLOW_DRAW)
    if not start.state.played:
        yield noting(start, costs.DEALING, drew=None)


def reserve_gone(start: Step, _: ReserveGone) -> Iterator[Step]:
    """The last card is being drawn. Where a drawn card waits, its pass may have been paid for already."""
    state, memo = start.state, start.memo
    if state.reserve == 1 and not state.extra_go:
        yield noting(start, costs.ONLY_COUNTED * (memo.drew is None), drew=state.turn, counted=True)
    elif not state.reserve and memo.passes and state.options.draw == "waits":
        yield noting(start, counted=True)
    yield noting(start, costs.MISCOUNT, counted=False)


def at_pool(start: Step, visit: AtPool) -> Iterator[Step]:
    state, memo, players = start.state, start.memo, len(start.state.names)
    yield noting(start, costs.TIDYING if state.played else costs.DEALING)
    for owed in memo.owed:
        if owed.sign is Sign.PAYMENT:
            paid = paying_off(start, owed, costs.arm(visit.arm, owed.seat, players))
            yield noting(paid, uncounted=memo.uncounted + owed.amount)
    for step in likely_turns(start, visit.sight):
        if state.has_turns and not step.state.extra_go:
            passed = passing(step, visit.sight, paid=True)
            cost = costs.arm(visit.arm, step.state.turn, players) + _early(state, passed)
            yield noting(passed, cost, uncounted=memo.uncounted + FOR_A_PASS)


def counted(start: Step, count: Counted) -> Iterator[Step]:
    state, memo = start.state, start.memo
    extra = 0 if count.change is None else count.change - memo.uncounted
    start = noting(start, uncounted=0)
    if extra in (0, memo.missing):
        yield noting(start, missing=memo.missing - extra)
        if not extra:
            return
    took = count.change is not None and count.change < 0 < memo.uncounted
    miscount = costs.MISCOUNT + costs.TOOK_INSTEAD * took if state.played else costs.DEALING
    yield noting(start, miscount, missing=-extra * bool(state.played))
    payments = [each for each in memo.owed if each.sign is Sign.PAYMENT]
    sums = (each for size in range(1, MOST_AT_ONCE + 1) for each in combinations(payments, size))
    if shown := next((each for each in sums if sum(owed.amount for owed in each) == extra), None):
        step = start
        for owed in shown:
            step = paying_off(step, owed, costs.ONLY_COUNTED)
        yield step
    if 0 < extra <= MOST_AT_ONCE * FOR_A_PASS and state.has_turns:
        step = passing(start, count.sight) if state.extra_go else start
        for _ in range(extra // FOR_A_PASS):
            step = noting(passing(step, count.sight, paid=True), costs.ONLY_COUNTED)
        yield noting(step, _early(state, step))


def pressed(start: Step, press: Pressed) -> Iterator[Step]:
    state = start.state
    for owed in start.memo.owed:
        if owed.sign is Sign.PRESS and (press.seat == owed.seat or (press.seat is None and not press.apart)):
            yield paying_off(start, owed)
    if press.hasty:
        yield start
        start = noting(start, costs.HASTY_PRESS)
    if press.seat not in (None, state.turn) and not press.meant:
        yield replace(start, cost=costs.STRAY_PRESS, doubt=PressDoubt.OUT_OF_TURN)
    for step in turns_in_a_round(start, press.sight):
        if press.seat in (None, step.state.turn):
            # Where nobody need press, others' passes go without saying; but not a whole round of them.
            again = len(step.moves) == len(state.names) - 1 and not state.extra_go
            unseen = signless(start, step) and not press.meant and (again or not press.sight.hands_free)
            passed = passing(step, press.sight, Pass(step.state.turn, by=press.by, at=press.stamp))
            passed = noting(passed, costs.NOBODY_NOTICED * unseen)
            yield replace(passed, doubt=PressDoubt.OUT_OF_TURN if unseen else None)
            if step is start:
                too_soon = noting(start, pressed_too_soon=state.turn)
                yield replace(too_soon, cost=passed.cost + costs.PRESSED_TOO_SOON)
            return
    yield noting(start, costs.STRAY_PRESS)


def returned(start: Step, card: Returned) -> Iterator[Step]:
    yield may_be_fined(start, card.seat)


def _early(state: State, step: Step) -> float:
    return 0.0 if state.played else costs.OPENING_PASS * len(step.moves)
