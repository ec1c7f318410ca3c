"""What can be seen of sets, and what may be in doubt about one."""

from enum import Enum, auto
from typing import NamedTuple

from companion.referee.evidence import Evidence
from companion.rules.moves import Seat


class UnclearSet(Enum):
    """Why a set is not scored unasked, and the words for it."""

    SCATTERED = "Its cards lie far apart."
    LEFT_OVER = "It may be left over from the last hand."
    ONE_CARD = "I see only one card. Spread the set out, or tap."
    TWO_CARDS = "I see only two cards. Spread the set out, or tap."
    SOME_CARDS = "I do not see all of its cards. Spread the set out, or tap."


PARTS_OF_A_SET = UnclearSet.ONE_CARD, UnclearSet.TWO_CARDS, UnclearSet.SOME_CARDS


class SetLaid(Evidence, frozen=True):
    """A set, or what may be one, lies on the table or has been touched in."""

    firm = scores = True

    name: str
    gaps: tuple[float, ...] = ()
    """How much further it lies from each seat than from the nearest, in table heights. Far from every
    seat a difference says less, and is scaled down."""
    arm: tuple[Seat, ...] = ()
    """The seats whose arm may have brought it, the likeliest first."""
    took: float = 0.0
    """Seconds from its first card to its last. Another set that came meanwhile may have been first."""
    sure: bool = True
    guesses: tuple[str, ...] = ()
    """The sets that it looks like, if it is not sure."""
    unclear: UnclearSet | None = None
    second: bool = False
    """A set of this name lies elsewhere on the table."""
    finals: tuple[str, ...] = ()
    """Cinderella's, that lie beside it and are read for sure."""
    stamp: float | None = None
    ms: float | None = None
    # Answers.
    seat: Seat | None = None
    pair: str | None = None
    first: bool = False
    """It came before any that may have come with it."""
    new_deal: bool = False


class Swept(Evidence, frozen=True):
    """The hand's sets have all left the table."""

    firm = scores = True

    dealt_again: bool = False
    """An answer."""


class SetDoubt(Enum):
    UNSURE = auto()
    REFUSED = auto()
    WHETHER = auto()
    FINALS = auto()
    HAND_OVER = auto()


class SetVerdict(NamedTuple):
    seat: Seat
    points: int
