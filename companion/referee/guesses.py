"""A guess is one way that the game may have gone, with its weight."""

from collections.abc import Hashable, Iterator
from itertools import islice, takewhile
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.evidence import Evidence
from companion.rules.game import S
from companion.rules.moves import Move, Pass

M = TypeVar("M", bound=Hashable)


class Trail(Struct, Generic[S], frozen=True, eq=False):
    """A move and, through `before`, all that led to it. Guesses share the moves that they have in common."""

    state: S
    """The game after the move."""
    move: Move = Move()
    evidence: Evidence = Evidence(at=-1.0)
    """What was being explained when the move was supposed."""
    before: "Trail[S] | None" = None
    moves: int = 0
    lays: int = 0
    """How many of the moves lay a card, a figure or a set."""

    @property
    def passes_before(self) -> int:
        """How many came between this move and the last card or set before it."""
        earlier = takewhile(
            lambda each: each.before and each.lays == each.before.lays, islice(self.back(), 1, None)
        )
        return sum(isinstance(each.move, Pass) for each in earlier)

    def back(self) -> Iterator["Trail[S]"]:
        """Each move, from this one to the first."""
        trail = self
        while trail.before:
            yield trail
            trail = trail.before

    def cut_to(self, moves: int) -> "Trail[S]":
        trail = self
        while trail.before and trail.moves > moves:
            trail = trail.before
        return trail

    def after(self, moves: int) -> list["Trail[S]"]:
        """The moves that follow the first so many, in order."""
        later = [each for each, _ in zip(self.back(), range(self.moves - moves), strict=False)]
        return later[::-1]


class Guess(Struct, Generic[S, M], frozen=True, eq=False, gc=False):
    weight: float
    trail: Trail[S]
    memo: M
    """What the explanation of later evidence needs to know, besides the state."""
    tally: int = 0
    """How often each `Rate` has been tried and has happened, if the game went this way."""

    @property
    def state(self) -> S:
        return self.trail.state

    def times(self, chance: float, memo: M | None = None, tally: int = 0) -> "Guess[S, M]":
        """The same moves, made less likely by that chance, perhaps with a new memo and more in the tally."""
        return Guess(
            self.weight * chance, self.trail, self.memo if memo is None else memo, self.tally + tally
        )


def bare(move: Move) -> Move:
    """A move with no word of how or when it was entered."""
    return replace(move, by=None, at=None, ms=None, inferred=False)
