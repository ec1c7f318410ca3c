"""What can be seen of a game of Misfitz."""

from enum import Enum

from companion.referee.evidence import Evidence, Pressed
from companion.rules.moves import Seat
from vision.view import Lying

Arm = tuple[Seat, ...]
"""The seats whose arm it may have been, the likeliest first. Empty when no arm was seen."""


class UnclearCard(Enum):
    """Why a card is not credited unasked, and the words for it."""

    TOGETHER = "I did not see these cards arrive one by one."
    UNWATCHED = "I did not see it arrive."
    MISFITTED = "It did not fit when it was put down."
    SAID = "The passes before it are entered too."
    """A player has said that it was played, but not by whom."""


class Laid(Evidence, frozen=True):
    """A card has come to rest on the table, or has been touched in."""

    firm = scores = True

    face: str
    arm: Arm = ()
    card: Lying | None = None
    sure: bool = True
    repeat: bool = False
    """Its face has been played, and this is another card."""
    unclear: UnclearCard | None = None
    fellows: tuple["Laid", ...] = ()
    """The other parts of its figure, if they came straight after it and may be from the same hand."""
    drawn_by: Seat | None = None
    """The seat that pressed for "Drew a card"."""
    stamp: float | None = None
    ms: float | None = None
    # Answers.
    seat: Seat | None = None
    whole: bool | None = None
    instead_of_pass: bool | None = None
    left: int | None = None
    """Cards in the hand afterwards."""

    def suspect(self, turn: Seat) -> Seat:
        """The seat on turn, unless the arm was plainly another's."""
        return turn if not self.arm or turn in self.arm else self.arm[0]


class Gone(Evidence, frozen=True):
    """An open figure has left the table, and its legs were never seen."""

    firm = scores = True

    figure: str
    arm: Arm = ()


class Returned(Evidence, frozen=True):
    """A card that did not fit has gone back to this seat's hand."""

    seat: Seat


class AtReserve(Evidence, frozen=True):
    arm: Arm = ()


class Lull(Evidence, frozen=True):
    """No card has followed a visit to the reserve."""


class ReserveGone(Evidence, frozen=True):
    pass


class AtPool(Evidence, frozen=True):
    arm: Arm = ()


class Counted(Evidence, frozen=True):
    change: int | None
    """Since the pool was last counted, if it has been."""


Kinds = Laid | Gone | Returned | Pressed | AtReserve | Lull | ReserveGone | AtPool | Counted
