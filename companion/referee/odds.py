"""What the guesses add up to: the likeliest game, and how sure the referee is of each part of it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, Generic, TypeVar

from companion.referee.explainer import AnyExplainer
from companion.referee.facts import Fact
from companion.referee.guesses import Guess, Trail
from companion.rules.game import S
from companion.rules.moves import Seat, seat_of

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Confidence:
    """The chance that each part of a state of the game is right."""

    exact: float
    """All of the score at once."""
    scores: float
    winners: float


@dataclass(frozen=True, slots=True)
class LayOdds(Generic[S]):
    """How one card, figure or set may have been laid."""

    name: str
    likeliest: Trail[S]
    seats: dict[Seat, float]
    """The chance that each laid it."""

    @property
    def chance(self) -> float:
        return sum(self.seats.values())

    @property
    def doubt(self) -> float:
        """The chance that the likeliest thing to say of it is wrong, which may be that it was not laid."""
        return 1 - max(1 - self.chance, *self.seats.values())


class Odds(Generic[S]):
    """The chances of scores, cards and facts, added up over the guesses."""

    def __init__(self, explainer: AnyExplainer, guesses: Sequence[Guess[S, Any]]) -> None:
        self.explainer, self.guesses = explainer, guesses
        self._lays: dict[tuple[float, float], list[LayOdds[S]]] = {}

    @cached_property
    def leader(self) -> Guess[S, Any]:
        return self.likeliest(self.guesses)[0]

    def likeliest(self, among: Sequence[Guess[S, Any]]) -> tuple[Guess[S, Any], float]:
        """The best guess at the likeliest position with the likeliest score, and that position's chance."""
        for part in attrgetter("over"), self.explainer.outcome, self.explainer.position:
            groups = defaultdict(list)
            for guess in among:
                groups[part(guess.state)].append(guess)
            among = max(groups.values(), key=_weight)
        return among[0], _weight(among)

    def chance(self, is_so: Callable[[Guess[S, Any]], object]) -> float:
        return _weight(filter(is_so, self.guesses))

    def spread(self, value: Callable[[Guess[S, Any]], T]) -> dict[T, float]:
        """The chance of each value, the likeliest first."""
        chances: dict[T, float] = defaultdict(float)
        for guess in self.guesses:
            chances[value(guess)] += guess.weight
        return dict(sorted(chances.items(), key=lambda pair: -pair[1]))

    def chance_of(self, facts: Sequence[Fact], since: float, until: float) -> float:
        holds = self.explainer.holds
        return self.chance(lambda guess: all(holds(guess, fact, since, until) for fact in facts))

    def lays(self, since: float, until: float) -> list[LayOdds[S]]:
        """All that any guess has laid in that stretch of the log, the earliest first."""
        if (since, until) not in self._lays:
            self._lays[since, until] = self._find_lays(since, until)
        return self._lays[since, until]

    def _find_lays(self, since: float, until: float) -> list[LayOdds[S]]:
        found: dict[str, LayOdds[S]] = {}
        for guess in self.guesses:
            for name, lay in self.explainer.lays_between(guess.trail, since, until).items():
                seats = (
                    found.get(name) or found.setdefault(name, LayOdds(name, lay, defaultdict(float)))
                ).seats
                seats[seat_of(lay.move) or 0] += guess.weight
        return sorted(found.values(), key=lambda each: each.likeliest.evidence.at)

    def confidence(self, state: S) -> Confidence:
        outcome = self.explainer.outcome
        return Confidence(
            exact=self.chance(lambda guess: outcome(guess.state) == outcome(state)),
            scores=self.chance(lambda guess: guess.state.scores == state.scores),
            winners=self.chance(lambda guess: guess.state.winners == state.winners),
        )


def _weight(guesses: Iterable[Guess[Any, Any]]) -> float:
    return sum(each.weight for each in guesses)
