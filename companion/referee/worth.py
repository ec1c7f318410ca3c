"""How much the answer to a question is expected to say, given that it may be wrong."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from companion.referee.guesses import Guess
from companion.referee.odds import Odds
from companion.referee.questions import Choice, Question
from companion.referee.rates import SLIPS_GO_TO, WRONG_ANSWER


class QuestionWorth(NamedTuple):
    chances: tuple[float, ...]
    """That each choice is the true one."""
    for_stakes: float
    for_score: float
    for_winner: float
    """In bits."""


def worth_of(odds: Odds[Any], question: Question) -> QuestionWorth:
    return _worth(odds, question.choices, question.since, question.until)


@lru_cache(maxsize=64)
def _worth(odds: Odds[Any], choices: tuple[Choice, ...], since: float, until: float) -> QuestionWorth:
    explainer, chances = odds.explainer, [0.0] * (len(choices) + 1)
    # Of two true choices, people tap the one that says more.
    order = sorted(
        range(len(choices)), key=lambda place: -sum(not each.negated for each in choices[place].says)
    )

    def true_choice(guess: Guess[Any, Any]) -> int:
        true = (
            each
            for each in order
            if all(explainer.holds(guess, fact, since, until) for fact in choices[each].says)
        )
        return next(true, len(choices))

    by_stakes, by_score, by_winner = (
        defaultdict[Hashable, list[float]](lambda: [0.0] * len(chances)) for _ in range(3)
    )
    for guess in odds.guesses:
        place, state = true_choice(guess), guess.state
        for each in (
            chances,
            by_stakes[explainer.stakes(guess)],
            by_score[explainer.outcome(state)],
            by_winner[state.winners],
        ):
            each[place] += guess.weight
    return QuestionWorth(
        tuple(chances[:-1]),
        *(_information(chances, each.values()) for each in (by_stakes, by_score, by_winner)),
    )


def _information(overall: Sequence[float], by_outcome: Iterable[Sequence[float]]) -> float:
    possible = [place for place, chance in enumerate(overall) if chance]

    def entropy(truths: Sequence[float]) -> float:
        """Of what would be tapped."""
        total, slip = sum(truths), WRONG_ANSWER / SLIPS_GO_TO
        tapped = (truths[place] / total * (1 - slip * len(possible)) + slip for place in possible)
        return -sum(chance * math.log2(chance) for chance in tapped)

    return entropy(overall) - sum(sum(each) * entropy(each) for each in by_outcome)
