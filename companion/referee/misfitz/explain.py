"""Misfitz, as the search sees it."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from companion.referee import presses
from companion.referee.evidence import Evidence, Pressed
from companion.referee.misfitz import costs, explain_cards, explain_signs
from companion.referee.misfitz.evidence import (
    AtPool,
    AtReserve,
    Counted,
    Gone,
    Laid,
    Lull,
    ReserveGone,
    Returned,
)
from companion.referee.misfitz.turns import MisfitzMemo, Step
from companion.referee.search import Explainer
from companion.rules.misfitz.model import State

CLOSE_S = 1.5
"""Two hands may be at work at once, and a card's time is only known to within this."""

_EXPLAIN: dict[type[Evidence], Callable[[Step, Any], Iterable[Step]]] = {
    Laid: explain_cards.laid,
    Gone: explain_cards.gone,
    Returned: explain_signs.returned,
    Pressed: explain_signs.pressed,
    AtReserve: explain_signs.at_reserve,
    Lull: explain_signs.lull,
    ReserveGone: explain_signs.reserve_gone,
    AtPool: explain_signs.at_pool,
    Counted: explain_signs.counted,
}


def explain(state: State, memo: MisfitzMemo, evidence: Evidence) -> Iterable[Step]:
    if state.over:
        news = isinstance(evidence, Pressed | Gone) or (
            isinstance(evidence, Laid) and evidence.face not in state.played
        )
        # If visits were free here, an early end would be the cheapest way to explain a busy table.
        visit = isinstance(evidence, AtPool | AtReserve)
        return [Step(state, memo, costs.AFTER_THE_END * news + costs.DEALING * visit)]
    return _EXPLAIN[type(evidence)](Step(state, memo), evidence)


def swap_cost(earlier: Evidence, later: Evidence) -> float:
    gap = later.at - earlier.at
    if isinstance(earlier, Pressed) or isinstance(later, Pressed):
        presses_made = [each for each in (earlier, later) if isinstance(each, Pressed)]
        racing = gap <= presses.BEHIND_A_CARD_S and (len(presses_made) == 2 or presses_made[0].busy)
        cost = costs.OUT_OF_ORDER if racing else costs.LONG_OUT_OF_ORDER
        return cost if presses.may_swap(earlier, later) else math.inf
    if gap > CLOSE_S or any(isinstance(each, Laid) and not each.card for each in (earlier, later)):
        return math.inf
    if earlier.scores and later.scores:
        arms_tell = all(isinstance(each, Laid | Gone) and each.arm for each in (earlier, later))
        return costs.PASS if not gap else costs.LONG_OUT_OF_ORDER if arms_tell else math.inf
    return costs.OUT_OF_ORDER


EXPLAINER = Explainer(explain, swap_cost)
