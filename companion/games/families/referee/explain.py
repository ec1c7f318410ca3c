"""Families, as the referee's guesses see it: whose each set is. Their order decides nothing."""

from collections.abc import Hashable, Iterator

from companion.games.families.rules import RULES
from companion.games.families.rules.model import Lay, State, Turn
from companion.referee.evidence import Answered, Entered, Lull, Pause, Pressed
from companion.referee.guesses import Guess, Trail
from companion.referee.sets import rates
from companion.referee.sets.evidence import SetLaid
from companion.referee.sets.explain import SetsExplainer
from companion.rules.moves import End, Move, Pass

MOST_UNSEEN = 3
"""Sets that may be supposed unseen when play stops. With more to lay, it was stopped early."""
STOPPED_EARLY = 1e-6
LONG_TURN = 0.5
"""A long pause with no set and no press is nothing odd in this game."""

FamiliesGuess = Guess[State, tuple[()]]


class TookTurn(Pressed, frozen=True):
    """A seat's own button."""


class FamiliesExplainer(SetsExplainer[State, tuple[()]]):
    rules, kinds = RULES, SetLaid | TookTurn

    @staticmethod
    def first_memo(state: State) -> tuple[()]:
        return ()

    @staticmethod
    def position(state: State) -> Hashable:
        return frozenset(state.holders.items()), state.adjustments, state.over

    @staticmethod
    def outcome(state: State) -> Hashable:
        return state.scores, state.over

    def unseen(self, guess: FamiliesGuess, least: float) -> Iterator[tuple[float, Move]]:
        state, evidence = guess.state, self.evidence
        says_over = isinstance(evidence, Answered) and any(fact.over for fact in evidence.says)
        if not state.over and (says_over or (isinstance(evidence, Lull) and evidence.pause is Pause.STOP)):
            if len(state.to_lay) <= MOST_UNSEEN:
                chance = rates.UNSEEN / len(state.names)
                yield from (
                    (chance, Lay(seat, state.to_lay[0], by="camera", inferred=True)) for seat in state.seats
                )
            if says_over:
                yield STOPPED_EARLY, End(by="touch")

    def make(self, guess: FamiliesGuess, move: Move, chance: float) -> Iterator[FamiliesGuess]:
        if after := self.apply(guess.state, move):
            yield self.extended(guess, move, after, chance, ())

    def _explain(self, guess: FamiliesGuess) -> Iterator[FamiliesGuess]:
        state, evidence = guess.state, self.evidence
        match evidence:
            case Entered():
                yield from self.make(guess, evidence.move, 1.0)
            case Lull() if state.over or not self.has_moved(guess):
                yield guess.times(LONG_TURN if evidence.pause is Pause.STOP and not state.over else 1.0)
            case SetLaid():
                yield from self._laid(guess, evidence)
            case Pressed():
                kind = Turn if isinstance(evidence, TookTurn) else Pass
                move = kind(
                    state.turn if evidence.seat is None else evidence.seat, by=evidence.by, at=evidence.stamp
                )
                needless = evidence.hasty or state.over or (kind is Turn and move.seat == state.turn)
                yield from [guess] if needless else self.make(guess, move, 1.0)

    def _laid(self, guess: FamiliesGuess, laid: SetLaid) -> Iterator[FamiliesGuess]:
        state = guess.state
        if laid.sure and laid.name in state.holders:
            yield guess.times(self.seen_again(laid, state.holders[laid.name], guess.trail, 0))
        else:
            yield guess.times(rates.no_set(laid) * self.anybodys(laid, state))
        for name, look in self.readings(laid, state.to_lay).items():
            for seat in state.seats:
                yield from self.make(
                    guess, Lay(seat, name, by=laid.by, ms=laid.ms), look * rates.owner(laid, seat)
                )

    def _memo_after_cut(self, guess: FamiliesGuess, trail: Trail[State]) -> tuple[()]:
        return ()
