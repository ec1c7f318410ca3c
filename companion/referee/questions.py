"""What a referee says to the players."""

from collections.abc import Callable
from dataclasses import dataclass, field

from companion.rules.moves import Seat


@dataclass(frozen=True, slots=True)
class Choice:
    """One tap. Equal choices look the same, whatever they do."""

    label: str
    act: Callable[[], None] = field(compare=False, repr=False)
    face: str | None = None
    """A card to picture on the button."""
    seat: Seat | None = None
    """A seat whose colour and badge the button wears."""
    yes: bool = False
    """It agrees with what the question suggests."""


@dataclass(frozen=True, slots=True)
class Question:
    """It has its own sound, and the LEDs blink. A notice has the same parts, and is quiet."""

    text: str
    choices: tuple[Choice, ...] = ()
    detail: str = ""
    faces: tuple[str, ...] = ()
    """The cards that it is about."""
