"""What waits for a referee's decision, in the order in which it happened."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import Generic, Literal

from companion.match import Clock, Match
from companion.referee.questions import Choice, Question
from companion.referee.table import Table
from companion.rules.game import S
from companion.rules.moves import Move, Seat, Titles
from vision.facts import Point
from vision.view import Lying

By = Literal["camera", "touch", "button"]


class Outcome(Enum):
    WAIT = auto()
    """The table is about to say more."""
    DONE = auto()
    """There is nothing to store."""


@dataclass(frozen=True, slots=True)
class Entry:
    """Moves to store as one step."""

    moves: tuple[Move, ...]
    span: tuple[int, int] | None = None
    """The stored moves that they take the place of, when they do not go at the end."""


Verdict = Entry | Question | Outcome


@dataclass
class Scene(Generic[S]):
    """All that a matter is judged by."""

    match: Match[S]
    table: Table
    seats: Sequence[Point]
    title: Titles
    clock: Clock
    on_named: Callable[[int, str], None]
    queue: list["Matter[S]"] = field(default_factory=list)

    @property
    def state(self) -> S:
        return self.match.state

    def name_cards(self, cards: Iterable[Lying], face: str) -> None:
        """A player has said what these cards are. One view of a face is enough to keep."""
        for card in self.table.name(cards, face)[:1]:
            self.on_named(card.id, face)

    def seats_from_turn(self) -> list[Seat]:
        players = len(self.state.names)
        return [(self.state.turn + step) % players for step in range(players)]


class Matter(ABC, Generic[S]):
    """It is judged afresh whenever anything changes, so an answer only records what was said."""

    blocks = True
    """Whether later matters wait while its question is open."""

    def __init__(self, scene: Scene[S]) -> None:
        self.scene = scene
        self.asked = False
        self.dropped = False
        self.held = False
        """It came while a card was on its way, so that card may still go before it."""

    @abstractmethod
    def judge(self) -> Verdict: ...

    @property
    def unsure(self) -> bool:
        return False

    @property
    def early_mover(self) -> Seat | None:
        """The seat that seems to have moved before its turn, if late presses would settle the matter."""
        return None

    def drop(self) -> None:
        self.dropped = True

    def seat_choices(self, seats: Iterable[Seat], choose: Callable[[Seat], None]) -> list[Choice]:
        return [Choice(self.scene.state.names[seat], partial(choose, seat), seat=seat) for seat in seats]


def drop_all(matters: Iterable[Matter[S]]) -> None:
    for matter in matters:
        matter.drop()
