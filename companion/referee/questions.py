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
    no: int = -1
    """Which of the choices a plain no means, if one of them is a yes."""

    @property
    def yes_and_no(self) -> tuple[Choice, Choice] | None:
        return next(((choice, self.choices[self.no]) for choice in self.choices if choice.yes), None)

    @property
    def asks_who(self) -> bool:
        return not self.yes_and_no and all(choice.seat is not None for choice in self.choices[:-1])
