"""What people can say of a game. A choice says some facts, and an answer adds them to the log."""

from typing import Literal

from msgspec import Struct

from companion.rules.moves import Move, Seat


class Fact(Struct, frozen=True, omit_defaults=True, rename={"number": "is", "negated": "not"}):
    """One of `laid`, `count`, `over`, `fined`, `prize`, `hand` and `passes` is given. The rest add to it."""

    laid: str | None = None
    """That card, figure or set has been laid: by `seat`, just `drawn` or not, and with these `finals`."""
    count: str | None = None
    """That field of `companion replay --json`, for `seat` if it has one for each, is `number`."""
    over: bool | None = None
    fined: Seat | None = None
    """That seat pays for a wrong card."""
    prize: str | None = None
    """`seat` has that prize or, with no seat, nobody has."""
    hand: Literal["out", "void", "on"] | None = None
    """The hand ended with `seat` going out, was dealt again, or goes on."""
    passes: int | None = None
    """So many passes came between the card or figure `before` and the one that was laid before that."""
    before: str | None = None
    seat: Seat | None = None
    drawn: bool | None = None
    finals: str | None = None
    number: int | None = None
    negated: bool = False

    def describes(self, move: Move) -> bool:
        """Whether a move that lays `laid` has the details that are given."""
        details = ("seat", self.seat), ("drawn", self.drawn)
        return all(value is None or getattr(move, name, False) == value for name, value in details)
