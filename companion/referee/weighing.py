"""Takes weighted guesses past one piece of evidence: supposes unseen moves, adds up, and thins the tail."""

import heapq
import math
from collections.abc import Callable, Hashable, Sequence
from itertools import count
from typing import Any

from companion.referee.explainer import Explainer
from companion.referee.guesses import Guess, M
from companion.rules.game import S
from companion.rules.moves import Move

MOST_GUESSES = 96
"""More cost time, and were no more often right."""
LIGHTEST = 2e-6
"""A guess that is less likely than this is kept only by lot, and then weighs this much."""
SELDOM_DRAWN = 0.1
"""One that would win that lot less often than this is not made at all."""
MOST_SUPPOSED = 160
"""Unseen moves that are tried for one piece of evidence. It bounds the time, however little fits."""
FAR_FETCHED = 4e-4
"""An unseen move is not tried if it is this much less likely than what explains the evidence already."""
GOLDEN = (math.sqrt(5) - 1) / 2
"""Its multiples are spread evenly, so they draw the same fair lots each time that a log is read."""

Favour = Callable[[Any], float]
"""How many times more effort the guesses that reach a state deserve than their weight would earn."""


def weigh(
    guesses: Sequence[Guess[S, M]], explainer: Explainer[S, M], favour: Favour | None = None
) -> tuple[list[Guess[S, M]], int]:
    """The guesses afterwards, the likeliest first and adding up to 1, and how many were looked at."""
    sums: dict[Hashable, float] = {}
    best: dict[Hashable, Guess[S, M]] = {}
    order, total, supposed = count(), 0.0, 0
    # A light guess needs its passes supposed too, so it queues by the square root of its weight.
    queue: list[tuple[float, int, Guess[S, M], float, Move | None, float]] = []
    for guess in guesses:
        scale = math.sqrt((favour(guess.state) if favour else 1.0) / guess.weight)
        queue.append((-guess.weight * scale, next(order), guess, scale, None, 1.0))
    heapq.heapify(queue)
    while queue:
        urgency, _, before, scale, move, chance = heapq.heappop(queue)
        if move and (supposed >= MOST_SUPPOSED or -urgency < FAR_FETCHED * total):
            continue
        supposed += move is not None
        explainer.too_light = total * LIGHTEST * SELDOM_DRAWN / (favour(before.state) if favour else 1.0)
        for guess in explainer.make(before, move, chance) if move else (before,):
            for after in explainer.explain(guess):
                key = explainer.position(after.state), after.memo
                sums[key] = sums.get(key, 0.0) + after.weight
                total += after.weight
                if key not in best or after.weight > best[key].weight:
                    best[key] = after
            if supposed < MOST_SUPPOSED and (mine := guess.weight * scale * explainer.cost_of_moving(guess)):
                for odds, unseen in explainer.unseen(guess, FAR_FETCHED * total / mine):
                    heapq.heappush(queue, (-mine * odds, next(order), guess, scale, unseen, odds))
    if not total:
        return list(guesses), len(guesses) + supposed
    merged = [Guess(sums[key] / total, each.trail, each.memo, each.tally) for key, each in best.items()]
    return _thinned(merged, explainer.evidence.id * GOLDEN % 1, favour), len(guesses) + supposed


def _thinned(guesses: list[Guess[S, M]], lot: float, favour: Favour | None) -> list[Guess[S, M]]:
    """Fearnhead and Clifford's resampling: the heavy stay, and each light one stands in for several."""
    claims = sorted(
        ((each.weight * (favour(each.state) if favour else 1.0), each) for each in guesses),
        key=lambda pair: -pair[0],
    )
    rest, bar = sum(claim for claim, _ in claims), 0.0
    for heavy, (claim, _) in enumerate(claims[:MOST_GUESSES] if len(claims) > MOST_GUESSES else ()):
        if claim < (bar := rest / (MOST_GUESSES - heavy)):
            break
        rest -= claim
    bar, kept = max(bar, LIGHTEST), []
    for claim, guess in claims:
        if claim >= bar:
            kept.append(guess)
        elif (lot := lot + claim / bar) >= 1:
            lot -= 1
            kept.append(guess.times(bar / claim))
    total = sum(each.weight for each in kept)
    return sorted((each.times(1 / total) for each in kept), key=lambda each: -each.weight)
