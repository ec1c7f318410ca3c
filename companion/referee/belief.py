"""Reads a whole game's log into weighted guesses, and after a change reads again only from there."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, Generic

from companion.referee.evidence import Answered, Evidence
from companion.referee.explainer import AnyExplainer
from companion.referee.facts import Fact
from companion.referee.guesses import Guess, Trail
from companion.referee.odds import Odds
from companion.referee.weighing import Favour, Weighing, weigh
from companion.rules.game import S

RECENT, EVERY = 24, 32
"""The guesses are kept as they stood after each of the last 24 pieces of evidence, and after every 32nd."""
FAVOURED = 5
"""So many values of a disputed count each get their share of the effort."""


class Belief(Generic[S]):
    """The referee's weighted guesses at the game, kept up to date with the log.

    The same log always gives the same odds, however it was pieced together.
    """

    def __init__(self, explainer: AnyExplainer, start: S) -> None:
        self._explainer = explainer
        self._log: Sequence[Evidence] = ()
        self._answers: list[Answered] = []
        self._after: dict[int, list[Guess[S, Any]]] = {
            0: [Guess(1.0, Trail(start), explainer.first_memo(start))]
        }
        self._read = 0
        self._weighing: Weighing[S, Any] | None = None
        self.odds: Odds[S] = Odds(explainer, self._after[0])
        """As they stood when the log was last read to its end."""

    def follow(self, log: Sequence[Evidence], effort: float = math.inf) -> bool:
        """Read on until so many guesses have been looked at. Returns whether the end was reached."""
        if log is not self._log:
            self._go_back(log)
        while self._read < len(log) and effort > 0:
            effort -= 1
            self._weighing = self._weighing or self._begin(log[self._read])
            try:
                next(self._weighing)
            except StopIteration as done:
                self._read, self._weighing = self._read + 1, None
                self._after[self._read] = done.value
                if (old := self._read - RECENT) % EVERY:
                    self._after.pop(old, None)
        if self._read == len(log) and self._after[self._read] is not self.odds.guesses:
            self.odds = Odds(self._explainer, self._after[self._read])
        return self._read == len(log)

    def _begin(self, evidence: Evidence) -> Weighing[S, Any]:
        guesses = self._after[self._read]
        answers = [each for each in self._answers if each.since < evidence.at <= each.at]
        return weigh(
            guesses, self._explainer(evidence, guesses[0].tally, answers), self._favour(guesses, evidence)
        )

    def _go_back(self, log: Sequence[Evidence]) -> None:
        pairs = enumerate(zip(log, self._log, strict=False))
        same = next((place for place, (new, old) in pairs if new is not old), min(len(log), len(self._log)))
        answers = [each for each in log if isinstance(each, Answered)]
        for answer in set(answers).symmetric_difference(self._answers):
            if answer.is_searched_for:
                same = 0
            elif any(fact.laid for fact in answer.says):
                same = min(same, sum(each.at <= answer.since for each in log))
        self._after = {place: guesses for place, guesses in self._after.items() if place <= same}
        self._weighing = self._weighing if same > self._read else None
        self._log, self._answers, self._read = log, answers, max(self._after)

    def _favour(self, guesses: Sequence[Guess[S, Any]], evidence: Evidence) -> Favour | None:
        """Keeps alive the games in which a disputed count is higher or lower, however unlikely they seem."""
        disputed = (
            each for each in reversed(self._answers) if each.is_searched_for and evidence.at <= each.at
        )
        fact: Fact | None = next((fact for each in disputed for fact in each.says if fact.count), None)
        if fact is None:
            return None
        count_in, shares = self._explainer.count_in, Counter[object]()
        for guess in guesses:
            shares[count_in(guess.state, fact)] += guess.weight  # type: ignore[assignment]
        favours = {value: 1 / (share * FAVOURED) for value, share in shares.most_common(FAVOURED)}
        return lambda state: favours.get(count_in(state, fact), 1.0)
