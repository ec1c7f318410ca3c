"""What a referee shares with the parts that watch the table and word its questions."""

from dataclasses import dataclass
from typing import Generic

from companion.data.match import Clock, Match
from companion.referee.evidence import Answered, Evidence
from companion.referee.log import Log
from companion.referee.odds import Odds
from companion.referee.questions import Act, Choice, Question
from companion.referee.watched_table import WatchedTable
from companion.rules.game import S
from companion.rules.moves import Titles

REMARK_S = 5.0
"""How long the screen shows a remark."""
SECOND_LOOK_S = 1.1
"""Time for the camera to become sure of a card, or for one that was only shown to go."""
OK = Choice("OK", does=Act.DISMISS)


@dataclass(frozen=True, slots=True)
class Patience:
    """How soon a game's referee acts. The more that later play says of a doubt, the less need it ask."""

    likely: float
    """The chance from which a new move is stored at once. A less likely one waits for more evidence."""
    patience_s: float
    """For this long a doubt is left alone, as the table may settle it."""
    passing_s: float = 0.0
    """A doubt that arises later, and is over within this time, is not asked about either."""


@dataclass
class RefereeContext(Generic[S]):
    match: Match[S]
    table: WatchedTable
    log: Log
    odds: Odds[S]
    title: Titles
    clock: Clock
    patience: Patience
    _remark: tuple[Question, float] | None = None

    @property
    def state(self) -> S:
        """The likeliest, which may be a move or two ahead of the record."""
        return self.odds.leader.state

    @property
    def names(self) -> tuple[str, ...]:
        return self.match.state.names

    @property
    def remark(self) -> Question | None:
        return self._remark[0] if self._remark and self.clock() < self._remark[1] else None

    def say(self, text: str, detail: str = "") -> None:
        self._remark = Question(text, (OK,), detail), self.clock() + REMARK_S

    def hush(self) -> None:
        self._remark = None

    def answers_to(self, topic: str) -> list[Answered]:
        """The oldest first."""
        return sorted(
            (each for each in self.log.of(Answered) if each.topic == topic), key=lambda each: each.id
        )

    def has_waited_for(self, evidence: Evidence) -> bool:
        """Whether the table has had its time to settle a doubt about this evidence."""
        return self.table.lasted(evidence.at, self.patience.patience_s)
