"""What the shared screens need from each game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from companion.match import Match
from companion.packs import Pack
from companion.rules.course import Course
from companion.rules.game import S
from companion.rules.moves import Clause, Move, Seat
from companion.ui.games.table import TableScreen
from companion.ui.reasons import Reason


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    text: str
    faces: tuple[str, ...] = ()
    ruling: str = ""

    @classmethod
    def of(cls, title: str, faces: tuple[str, ...], *clauses: Clause) -> "Lesson":
        rulings = " ".join(clause.ruling for clause in clauses if clause.ruling)
        return cls(title, "\n".join(clause.text for clause in clauses), faces, rulings)


@dataclass(frozen=True, slots=True)
class Offer:
    """A card or figure in a picker."""

    value: str
    face: str
    """Its picture."""
    fits: bool = True


@dataclass(frozen=True)
class Looks(Generic[S]):
    blurb: str
    cover: tuple[str, ...]
    table: type[TableScreen]
    dealing: Callable[[S, Pack], Lesson]
    lessons: Callable[[S, Pack], Sequence[Lesson]]
    reasons: Callable[[Course[S], Pack], Sequence[Reason]]
    remark: Callable[[S, Seat], str]
    """What the Winner screen says under a name."""
    parting_words: Callable[[Match[S], Pack], str]
    move_titles: Mapping[type[Move], str]
    offers: Callable[[S, str], Sequence[Offer]]
    """What a move's field may name in a state, with those that fit first."""
    demos: Mapping[str, dict[str, Any]]
    adjusts: str
    """What a change by hand changes."""
    has_counters: bool = False
    pack_options: Callable[[Pack], dict[str, Any]] = field(default=lambda pack: {})
    """The options that follow from what a pack lacks."""
