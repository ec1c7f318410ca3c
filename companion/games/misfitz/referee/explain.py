"""Misfitz, as the referee's guesses see it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from companion.games.misfitz.referee import explain_cards, explain_signs, rates
from companion.games.misfitz.referee.evidence import (
    Alone,
    AtPool,
    AtReserve,
    Counted,
    Laid,
    Left,
    Reached,
    ReserveGone,
    Stayed,
)
from companion.games.misfitz.referee.memo import MisfitzGuess
from companion.games.misfitz.referee.moving import MoveExplainer
from companion.games.misfitz.referee.unseen import recounts, unseen_moves, with_a_trick_unseen
from companion.games.misfitz.rules.model import Figure, Out, Play, State, WrongCard, part_of
from companion.referee.evidence import Answered, Entered, Evidence, Lull, Pressed, Sight
from companion.referee.facts import Fact
from companion.referee.guesses import Trail
from companion.rules.moves import Move, Pass

_EXPLAIN: dict[type[Evidence], Callable[[MoveExplainer, MisfitzGuess, Any], Iterable[MisfitzGuess]]] = {
    Laid: explain_cards.laid,
    Alone: lambda mover, guess, evidence: [guess],
    Stayed: explain_cards.stayed,
    Left: explain_cards.left,
    Reached: explain_cards.reached,
    Entered: explain_cards.entered,
    AtReserve: explain_signs.at_reserve,
    ReserveGone: explain_signs.reserve_gone,
    AtPool: explain_signs.at_pool,
    Counted: explain_signs.counted,
    Pressed: explain_signs.pressed,
    Lull: explain_signs.lull,
}


def counters_are_unchecked(guess: MisfitzGuess) -> bool:
    """Whether counters change hands with no pool in sight to show it."""
    return guess.state.options.has_counters and Sight.POOL not in guess.trail.evidence.sight


class MisfitzExplainer(MoveExplainer):
    @staticmethod
    def was_missed(lay: Trail[State]) -> bool:
        """A scooped trick is an everyday thing, and is not mentioned unless only the next card showed it."""
        move = lay.move
        scooped = (
            isinstance(move, Play) and part_of(move.card) == "legs" and not isinstance(lay.evidence, Laid)
        )
        return isinstance(move, Play | Figure) and move.inferred and not scooped

    @staticmethod
    def as_stored(trail: Trail[State]) -> Move:
        """In the record, a draw that nobody marked is inferred too."""
        move, card = trail.move, trail.evidence
        unmarked = isinstance(move, Play) and move.drawn and isinstance(card, Laid) and card.drawn_by is None
        return replace(move, inferred=True) if unmarked else move

    def unseen(self, guess: MisfitzGuess, least: float) -> Iterator[tuple[float, Move]]:
        return unseen_moves(self, guess, least)

    def _explain(self, guess: MisfitzGuess) -> Iterable[MisfitzGuess]:
        if self.sees_reserve and isinstance(self.evidence, Laid | AtReserve):
            guess = explain_signs.with_reserve_in_sight(guess)
        if not isinstance(self.evidence, Laid | Stayed):
            guess = self.overdue(guess, lambda owed: owed.sign is rates.PART)
        return _EXPLAIN[type(self.evidence)](self, guess, self.evidence)

    @classmethod
    def stakes(cls, guess: MisfitzGuess) -> Hashable:
        """With no pool in sight, only the hands can show at the end that a head went to the wrong seat."""
        return cls.outcome(guess.state), guess.state.cards if counters_are_unchecked(guess) else ()

    def promise(self, move: Move) -> float:
        evidence = self.evidence
        if not isinstance(move, Pass):
            return 1.0
        if isinstance(evidence, Left):
            return self.rate(rates.SCOOPED) * rates.HOLDS_THE_CARD
        needs_a_card = isinstance(evidence, Reached) or (isinstance(evidence, Lull) and not self.sees_reserve)
        return self.rate(rates.UNSEEN_CARD) * rates.HOLDS_THE_CARD if needs_a_card else 1.0

    def make(self, guess: MisfitzGuess, move: Move, chance: float) -> Iterator[MisfitzGuess]:
        yield from super().make(guess, move, chance)
        if isinstance(move, Out) and not isinstance(self.evidence, Entered):
            yield from with_a_trick_unseen(self, guess.times(chance), move)

    def _answered(self, guess: MisfitzGuess, answer: Answered) -> Iterator[MisfitzGuess]:
        """A miscounted hand is always tried: among the unseen moves, likelier ones would crowd it out."""
        yield from super()._answered(guess, answer)
        for chance, move in recounts(self, guess):
            for recounted in self.make(guess, move, chance):
                yield from super()._answered(recounted, answer)

    @classmethod
    def _is_so(cls, guess: MisfitzGuess, fact: Fact, since: float, until: float) -> bool:
        move = guess.trail.move
        return isinstance(move, WrongCard) and move.seat == fact.fined and guess.trail.evidence.at >= until
