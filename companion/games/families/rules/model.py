"""The moves and state of Families. The pack is the owner's, so each game's header says what is in it."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.rules.moves import Move, Seat, leaders

PLAYERS = range(2, 9)


class Lay(Move, frozen=True, tag="lay"):
    seat: Seat
    set: str


class Turn(Move, frozen=True, tag="turn"):
    """The turn goes to this seat."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class State:
    names: tuple[str, ...]
    size: int
    values: Mapping[str, int]
    """Of every set in the game."""
    dealer: Seat
    turn: Seat
    holders: Mapping[str, Seat]
    """Of the sets that have been laid, in that order."""
    adjustments: tuple[int, ...]
    over: bool = False

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @property
    def to_lay(self) -> list[str]:
        return [name for name in self.values if name not in self.holders]

    def sets(self, seat: Seat) -> list[str]:
        return [name for name, holder in self.holders.items() if holder == seat]

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            sum(self.values[name] for name in self.sets(seat)) + self.adjustments[seat] for seat in self.seats
        )

    @property
    def winners(self) -> tuple[Seat, ...]:
        return leaders(self.scores) if self.over else ()
