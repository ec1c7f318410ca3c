"""Families, as the search sees it: whose each set is. Their order decides nothing."""

import math
from collections.abc import Iterator

from companion.referee import search
from companion.referee.evidence import Evidence, Pressed
from companion.referee.sets.costs import REFUSED
from companion.referee.sets.evidence import SetDoubt, SetLaid, SetVerdict
from companion.referee.sets.explain import doubt_about, is_seen_again, owners
from companion.rules.families import FAMILIES
from companion.rules.families.model import Lay, State, Turn
from companion.rules.moves import Pass

Step = search.Explanation[State, None]


class TookTurn(Pressed, frozen=True):
    """A seat's own button."""


def explain(state: State, memo: None, evidence: Evidence) -> Iterator[Step]:
    match evidence:
        case SetLaid() if not state.over:
            yield from _laid(state, evidence)
        case Pressed() if not state.over and not evidence.hasty:
            yield _pressed(state, evidence)
        case _:
            yield Step(state, None)


def _laid(state: State, laid: SetLaid) -> Iterator[Step]:
    if is_seen_again(laid, state.holders.get(laid.name)):
        yield Step(state, None)
    elif laid.name in state.holders:
        yield Step(state, None, REFUSED, doubt=SetDoubt.REFUSED if laid.sure else SetDoubt.UNSURE)
    else:
        for seat, cost in owners(laid, len(state.names)).items():
            lay = Lay(seat, laid.name, by=laid.by, at=laid.stamp, ms=laid.ms)
            verdict = SetVerdict(seat, state.values[laid.name])
            yield Step(FAMILIES.apply(state, lay), None, cost, (lay,), verdict, doubt_about(laid))


def _pressed(state: State, press: Pressed) -> Step:
    kind = Turn if isinstance(press, TookTurn) else Pass
    move = kind(state.turn if press.seat is None else press.seat, by=press.by, at=press.stamp)
    after = FAMILIES.apply(state, move)
    return Step(after, None, moves=(move,) if after.turn != state.turn or kind is Pass else ())


EXPLAINER = search.Explainer(explain, lambda earlier, later: math.inf)
