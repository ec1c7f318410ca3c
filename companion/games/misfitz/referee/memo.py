"""What a guess at Misfitz remembers besides the state: above all, the signs that are still to come."""

from typing import NamedTuple

from msgspec import Struct

from companion.games.misfitz.referee.holding import SeatsThatPassed
from companion.games.misfitz.referee.rates import Sign
from companion.games.misfitz.rules.model import State
from companion.referee.guesses import Guess
from companion.rules.moves import Seat


class AwaitedSign(NamedTuple):
    sign: Sign
    seat: Seat | None
    what: str = ""
    """The card or the figure."""
    amount: int = 0
    """What the pool gains by it."""
    age: int = 0
    """Moves since. From 1 on, the guess has paid for its never coming, and gets that back if it does."""


class Misfit(NamedTuple):
    """A card that did not fit, and whose fine nobody has entered."""

    face: str
    seat: Seat
    paid: bool = False


class Memo(Struct, frozen=True, cache_hash=True, gc=False):
    lacking: SeatsThatPassed = SeatsThatPassed()
    drew: bool = False
    """The seat on turn has been to the reserve."""
    owed: tuple[AwaitedSign, ...] = ()
    surplus: int | None = 0
    """By how much the real pool exceeds the rules', if that is known."""
    stand_ins: frozenset[str] = frozenset()
    """Figures that stand in for ones that were begun unseen, until a card shows which they are."""
    wrong_card: Misfit | None = None
    reserve_is_off: bool = False
    """The guess has paid for a reserve that is not as its count says."""


MisfitzGuess = Guess[State, Memo]
