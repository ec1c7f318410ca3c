"""What the camera's side of a game of sets needs to know of its rules."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Generic

from companion.referee.guesses import Trail
from companion.referee.sets.evidence import SetLaid
from companion.rules.game import S
from companion.rules.moves import IllegalMove, Seat


class SetGame(ABC, Generic[S]):
    size: int
    """Cards in a set."""
    names: Collection[str]
    """Of every set. Any other card is left alone."""
    evidence: type[SetLaid] = SetLaid
    """What a set is logged as. A game may add to it."""
    can_be_taken_back = True
    """Whether a whole set that is picked up at once was not meant."""

    @abstractmethod
    def holder(self, state: S, name: str) -> Seat | None: ...

    @abstractmethod
    def open_sets(self, state: S) -> list[str]:
        """Those that may yet be laid."""

    @abstractmethod
    def refusal(self, state: S, seat: Seat, name: str) -> IllegalMove | None: ...

    @abstractmethod
    def next_set_ends_play(self, state: S, seat: Seat) -> bool: ...

    def sets_of_last_deal(self, trail: Trail[S]) -> set[str]:
        return set()
