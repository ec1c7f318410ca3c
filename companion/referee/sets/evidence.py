"""What can be seen of sets."""

from enum import Enum

from companion.referee.evidence import By, BySeat, Evidence


class UnclearSet(Enum):
    """Why cards may be no set at all."""

    SCATTERED = "scattered"
    LEFT_OVER = "left over"
    ONE_CARD = "one card"
    TWO_CARDS = "two cards"
    SOME_CARDS = "some cards"


PARTS_OF_A_SET = UnclearSet.ONE_CARD, UnclearSet.TWO_CARDS, UnclearSet.SOME_CARDS


class SetLaid(Evidence, frozen=True):
    """A set, or what may be one, lies on the table. Or it was touched in, and is not yet legal."""

    firm = True

    name: str
    gaps: tuple[float, ...] = ()
    """How much further it lies from each seat than from the nearest, in table heights. Far from every
    seat a difference says less, and is scaled down."""
    arm: BySeat = ()
    moved_to: tuple[float, ...] = ()
    moved_by: BySeat = ()
    """The same two, if it has since been pushed elsewhere."""
    left_alone: bool = False
    """It has gone, while all the other sets still lie there."""
    took: float = 0.0
    """Seconds from its first card to its last. Another set that came meanwhile may have been first."""
    soon: bool = False
    """It came sooner after a sweep in mid-hand than most new hands begin."""
    cards: int = 0
    sure: bool = True
    guesses: tuple[str, ...] = ()
    """The sets that it looks like, if it is not sure."""
    unclear: UnclearSet | None = None
    second: bool = False
    """A set of this name lies elsewhere on the table."""
    by: By | None = "camera"
    stamp: float | None = None
    ms: float | None = None


class Swept(Evidence, frozen=True):
    """The hand's sets have all left the table."""

    firm = True

    between_hands: bool = False
    """The hand was thought to be over by then."""
