"""What the camera and the players report. Evidence says what happened, never what it means."""

from typing import ClassVar, Literal

from msgspec import Struct

from companion.rules.moves import Seat

By = Literal["camera", "touch", "button"]


class Sight(Struct, frozen=True, omit_defaults=True):
    """What could be seen at the time, and so which missing signs count against a move."""

    hands_free: bool = False
    """The camera was on, and nobody had to press."""
    reserve: bool = False
    pool: bool = False
    count: bool = False
    """The pool could be counted for sure."""


class Evidence(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=True):
    """An answer is kept in the evidence that it is about, as a field that leaves no doubt."""

    firm: ClassVar[bool] = False
    """A card or a press, which is always accounted for; not a mere sign, such as where a hand went."""
    scores: ClassVar[bool] = False
    """It can change who has laid what."""

    id: int = 0
    at: float = 0.0
    """When it happened, which may be well before it was reported, in seconds of watching."""
    sight: Sight = Sight()
    doubted: bool = False
    """It was waiting when the record was changed by hand, so it is not scored unasked."""
    by: By | None = "camera"


class Pressed(Evidence, frozen=True):
    """A press for a pass. The shared button has no seat."""

    firm = True

    seat: Seat | None
    stamp: float | None = None
    """The time of play that its move must carry."""
    busy: bool = False
    """A card may have been on its way."""
    apart: bool = False
    """Nothing had happened for a while, so it does not go with a pass that has been seen."""
    hasty: bool = False
    """It came so soon after the last that the button may have bounced."""
    meant: bool = False
    """A player has said so."""
