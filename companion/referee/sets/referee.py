"""What the referees of all games of sets do alike."""

from collections.abc import Collection, Sequence
from typing import Any

from companion.match import Clock, Match
from companion.referee.questions import Choice, Question
from companion.referee.referee import Referee
from companion.referee.search import Reading
from companion.referee.sets.evidence import SetDoubt, SetLaid
from companion.referee.sets.following import RIVAL_S, Sets
from companion.referee.sets.game import SetGame
from companion.rules.game import S
from companion.rules.moves import Titles
from vision.facts import Point

TOGETHER_S = 0.5
"""Sets that are read this close in time came together, as parts of the table settle frames apart."""
SECOND_LOOK_S = 1.0
"""Time for the camera to become sure of a card before anybody is asked."""
PAIR_S = 3.0
"""Time to put the finals down after the last set before anybody is asked."""


class SetReferee(Referee[S]):
    def __init__(
        self, match: Match[S], seats: Sequence[Point], title: Titles, clock: Clock, game: SetGame[S]
    ) -> None:
        super().__init__(match, seats, title, clock)
        self._sets = Sets(self._context, game)
        self._last_games: set[str] = set()
        """The sets that lay there before the first move, as they do at a rematch."""

    @property
    def unsure(self) -> bool:
        begun = [each for each in self._sets.followed.values() if each.evidence is None and self._table.view]
        waiting = self._log.waiting(SetLaid)
        return not all(self._sets.sure_of(each.cards) for each in begun) or not all(
            each.sure for each in waiting
        )

    def _last_game_lies_there(self) -> bool:
        if self._table.fresh and not self.match.course.moves and not self._log.entries:
            lying = self._sets.grouped(self._table.cards)
            self._last_games = set(lying) if len(lying) > 1 else set()
        elif self._last_games:
            self._last_games &= set(self._sets.grouped(self._table.cards))
        return bool(self._last_games)

    def _notice(self) -> Question | None:
        if not self._last_games or self._table.view is None:
            return None
        choices = Choice("Score them", self._last_games.clear), Choice("Carry on", self._ignore_last_game)
        return Question("Clear the table", choices, "These sets were here before the game.")

    def _ignore_last_game(self) -> None:
        self._table.ignore(card for card in self._table.cards if card.face in self._last_games)
        self._last_games.clear()

    def _follow_sets(self, added: Collection[str], removed: Collection[str]) -> None:
        """These have been entered and taken out by hand."""
        for name in set(removed).difference(added):
            self._table.ignore_face(name, self._sets.game.size)
            self._sets.forget(name)
        self._log.remove(each for each in self._log.of(SetLaid)[:1] if each.name in added and not each.second)

    def _waits(self, reading: Reading[S, Any]) -> bool:
        laid, table = reading.evidence, self._table
        followed = self._sets.of(laid) if isinstance(laid, SetLaid) else None
        if not (isinstance(laid, SetLaid) and followed and followed.lying) or laid.seat is not None:
            return False
        waits = [
            (RIVAL_S if table.reading else TOGETHER_S) * table.busy,
            SECOND_LOOK_S * (laid.second or not laid.sure),
            PAIR_S * (reading.step.doubt is SetDoubt.FINALS),
        ]
        return not table.lasted(followed.changed_at, max(waits))
