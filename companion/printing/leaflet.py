"""What a game's rule sheet says."""

from dataclasses import dataclass

from companion.rules.moves import Clause


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    paragraphs: tuple[str | Clause, ...]
    """Where the app explains a rule, the sheet uses the same clause, so that the two cannot disagree."""
    table: tuple[tuple[str, ...], ...] = ()
    """Rows to follow the paragraphs, headings first."""


@dataclass(frozen=True, slots=True)
class Leaflet:
    title: str
    aim: str
    pictures: tuple[str, ...]
    """The faces shown under the title, in columns of `stack` cards that touch. With none, some sets are."""
    stack: int
    columns: tuple[tuple[Section, ...], tuple[Section, ...]]
    payments: tuple[str, ...] = ()
    """Reminders for the pool mat."""
