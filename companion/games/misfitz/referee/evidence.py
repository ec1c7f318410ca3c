"""What can be seen of a game of Misfitz."""

from companion.referee.evidence import BySeat, Evidence
from companion.rules.moves import Seat


class Laid(Evidence, frozen=True):
    """A card has come to rest on the table."""

    firm = True

    face: str
    arm: BySeat = ()
    sure: bool = True
    others: tuple[str, ...] = ()
    """What else it looks like, if it is not sure."""
    beside: str | None = None
    """The figure that it lies against."""
    together: bool = False
    """It came at the same moment as an earlier part of its figure."""
    fanned: bool = False
    """It overlaps a card of another figure, as in a hand."""
    at_a_seat: bool = False
    """It lies where a player would hold their cards."""
    unwatched: bool = False
    """It came while the camera was off."""
    drawn_by: Seat | None = None
    """The seat that pressed for "Drew a card"."""
    ms: float | None = None


class Alone(Evidence, frozen=True):
    """No other part of its figure has followed the last card."""


class Stayed(Evidence, frozen=True):
    """A card is still there after longer than anybody shows one, or leaves a wrong one."""

    face: str
    laid: int
    """The id of the evidence of its coming."""
    at_a_seat: bool = False


class Left(Evidence, frozen=True):
    """Cards of one figure have left the table."""

    faces: tuple[str, ...]
    arm: BySeat = ()
    handled: bool = True
    """A hand was seen there."""
    in_part: bool = False
    """Another card of the figure still lies there."""
    pile: BySeat = ()
    """Whose pile of tricks changed just afterwards."""


class Reached(Evidence, frozen=True):
    """A hand went to the middle of the table, and no card was seen to come or go."""

    arm: BySeat = ()
    figure: str | None = None
    """The open figure that it went to, if any."""


class AtReserve(Evidence, frozen=True):
    arm: BySeat = ()


class ReserveGone(Evidence, frozen=True):
    pass


class AtPool(Evidence, frozen=True):
    arm: BySeat = ()


class Counted(Evidence, frozen=True):
    """The pool has been counted for sure."""

    counters: int


Kinds = Laid | Alone | Stayed | Left | Reached | AtReserve | ReserveGone | AtPool | Counted
