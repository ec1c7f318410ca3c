"""Takes weighted guesses past one piece of evidence: supposes unseen moves, adds up, and thins the tail."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Sequence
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
RAREST = 1e-3
"""A score that is rarer than this is given no more guesses than one that is this rare."""
SELDOM_DRAWN = 0.1
"""One that would win that lot less often than this is not made at all."""
MOST_SUPPOSED, MOST_WHEN_PUZZLED = 160, 2000
"""Unseen moves that are tried for one piece of evidence. They bound the time, however little fits."""
PUZZLING = 0.004
"""Evidence whose explanations so far come to less than this may well need several unseen moves."""
FAR_FETCHED = 4e-4
"""An unseen move is not tried if it is this much less likely than what explains the evidence already."""
GOLDEN = (math.sqrt(5) - 1) / 2
"""Its multiples are spread evenly, so they draw the same fair lots each time that a log is read."""

Favour = Callable[[Any], float]
"""How many times more effort the guesses that reach a state deserve than their weight would earn."""
Weighing = Generator[None, None, list[Guess[S, M]]]
"""It pauses before each guess that it looks at, so that the work can be spread over many calls."""


def weigh(
    guesses: Sequence[Guess[S, M]], explainer: Explainer[S, M], favour: Favour | None = None
) -> Weighing[S, M]:
    """Returns the guesses afterwards, the likeliest first and adding up to 1."""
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
        most = MOST_WHEN_PUZZLED if total < PUZZLING else MOST_SUPPOSED
        if move and (supposed >= most or -urgency < FAR_FETCHED * total):
            continue
        yield
        supposed += move is not None
        explainer.too_light = total * LIGHTEST * SELDOM_DRAWN / (favour(before.state) if favour else 1.0)
        for guess in explainer.make(before, move, chance) if move else (before,):
            for after in explainer.explain(guess):
                key = explainer.position(after.state), after.memo
                sums[key] = sums.get(key, 0.0) + after.weight
                total += after.weight
                if key not in best or after.weight > best[key].weight:
                    best[key] = after
            if supposed < most and (mine := guess.weight * scale * explainer.cost_of_moving(guess)):
                for odds, unseen in explainer.unseen(guess, FAR_FETCHED * total / mine):
                    urgency = -mine * odds * explainer.promise(unseen)
                    heapq.heappush(queue, (urgency, next(order), guess, scale, unseen, odds))
    if not total:
        return list(guesses)
    merged = [Guess(sums[key] / total, each.trail, each.memo, each.tally) for key, each in best.items()]
    return _thinned(merged, _boosts(merged, explainer, favour), explainer.evidence.id * GOLDEN % 1)


def _boosts(guesses: Sequence[Guess[S, M]], explainer: Explainer[S, M], favour: Favour | None) -> list[float]:
    """A rare score deserves more guesses than its weight would earn: only those let a count show it true."""
    scores = [explainer.outcome(each.state) for each in guesses]
    shares: dict[Hashable, float] = defaultdict(float)
    for guess, score in zip(guesses, scores, strict=True):
        shares[score] += guess.weight
    return [
        (favour(guess.state) if favour else 1.0) / math.sqrt(max(shares[score], RAREST))
        for guess, score in zip(guesses, scores, strict=True)
    ]


def _thinned(guesses: Sequence[Guess[S, M]], boosts: Sequence[float], lot: float) -> list[Guess[S, M]]:
    """Fearnhead and Clifford's resampling: the heavy stay, and each light one stands in for several."""
    claims = sorted(zip(guesses, boosts, strict=True), key=lambda pair: -pair[0].weight * pair[1])
    rest, bar = sum(guess.weight * boost for guess, boost in claims), 0.0
    for heavy, (guess, boost) in enumerate(claims[:MOST_GUESSES] if len(claims) > MOST_GUESSES else ()):
        if guess.weight * boost < (bar := rest / (MOST_GUESSES - heavy)):
            break
        rest -= guess.weight * boost
    kept = []
    for guess, boost in claims:
        least = max(bar / boost, LIGHTEST / max(1.0, boost * math.sqrt(RAREST)))
        if guess.weight >= least:
            kept.append(guess)
        elif (lot := lot + guess.weight / least) >= 1:
            lot -= 1
            kept.append(guess.times(least / guess.weight))
    total = sum(each.weight for each in kept)
    return sorted((each.times(1 / total) for each in kept), key=lambda each: -each.weight)
