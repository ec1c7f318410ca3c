"""What a referee shares with the parts that watch the table and word its questions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from typing import Generic

from companion.match import Clock, Match
from companion.referee.evidence import Evidence
from companion.referee.log import Log
from companion.referee.questions import Choice, Question
from companion.referee.watched_table import WatchedTable
from companion.rules.game import S
from companion.rules.moves import Seat, Titles
from vision.view import Lying

REMARK_S = 5.0
"""How long the screen shows a remark."""


@dataclass
class RefereeContext(Generic[S]):
    match: Match[S]
    table: WatchedTable
    title: Titles
    clock: Clock
    on_named: Callable[[int, str], None]
    log: Log = field(default_factory=Log)
    doubts: dict[int, Enum] = field(default_factory=dict)
    """What the leading reading doubts, by the evidence's id."""
    asked: set[int] = field(default_factory=set)
    """The ids of the evidence that has been asked about."""
    answered: set[int] = field(default_factory=set)
    """Of those, the ones where an answer has added nothing, so that asking again would not help."""
    pages: dict[int, Callable[[], Question]] = field(default_factory=dict)
    """Lists to pick from, each open in place of the question about some evidence."""
    _remark: tuple[Question, float] | None = None

    @property
    def state(self) -> S:
        return self.match.state

    @property
    def remark(self) -> Question | None:
        return self._remark[0] if self._remark and self.clock() < self._remark[1] else None

    def say(self, text: str, detail: str = "") -> None:
        self._remark = Question(text, (Choice("OK", self._hush),), detail), self.clock() + REMARK_S

    def name_cards(self, cards: Iterable[Lying], face: str) -> None:
        """A player has said what these cards are. One view of a face is enough to keep."""
        for card in self.table.name(cards, face)[:1]:
            self.on_named(card.id, face)

    def open_page(
        self, evidence: Evidence, label: str, page: Callable[[], Question], seat: Seat | None = None
    ) -> Choice:
        return Choice(label, partial(self.pages.__setitem__, evidence.id, page), seat=seat)

    def go_back(self) -> Choice:
        return Choice("Back", self.pages.clear)

    def settle(self, evidence: Evidence, **said: object) -> None:
        """Keep an answer."""
        self.pages.clear()
        entries = self.log.entries
        self.log.amend(evidence, **said)
        if self.log.entries is entries:
            self.answered.add(evidence.id)
        else:
            self.answered.discard(evidence.id)

    def seat_choices(self, seats: Iterable[Seat], choose: Callable[[Seat], None]) -> list[Choice]:
        return [Choice(self.state.names[seat], partial(choose, seat), seat=seat) for seat in seats]

    def _hush(self) -> None:
        self._remark = None
