"""Joins the sets of Families to its buttons and questions."""

from collections.abc import Sequence
from dataclasses import replace

from companion.match import Change, Clock, Match
from companion.referee.evidence import Evidence, Pressed
from companion.referee.families.explain import EXPLAINER, Step, TookTurn
from companion.referee.families.game import FamilySets
from companion.referee.questions import Question
from companion.referee.sets.asking import SetQuestion
from companion.referee.sets.evidence import SetLaid
from companion.referee.sets.referee import SetReferee
from companion.rules.families.model import Lay, State
from companion.rules.moves import Move, Titles
from vision.facts import Point
from vision.view import TableView


class FamiliesReferee(SetReferee[State]):
    _explainer, _kinds = EXPLAINER, SetLaid | Pressed | TookTurn

    def __init__(self, match: Match[State], seats: Sequence[Point], title: Titles, clock: Clock) -> None:
        self._game = FamilySets(match.state)
        super().__init__(match, seats, title, clock, self._game)

    def see(self, view: TableView) -> None:
        super().see(replace(view, cards=tuple(map(self._game.as_its_set, view.cards))))

    def _look(self) -> None:
        if not self._last_game_lies_there():
            self._sets.look_for_leavers()
            self._sets.look(self._sight())

    def _press(self, press: Pressed, long: bool) -> None:
        self._pass(press if press.seat is None else TookTurn(press.seat, by=press.by))

    def _touched(self, move: Move) -> Evidence | None:
        return None

    def _first_memo(self) -> None:
        return None

    def _follow(self, change: Change[State], memo: None) -> None:
        added = {move.set for move in change.added if isinstance(move, Lay) and not move.aside}
        self._follow_sets(added, {move.set for move in change.removed if isinstance(move, Lay)})

    def _ask(self, evidence: SetLaid, state: State, rivals: Sequence[Step]) -> Question:
        return SetQuestion(self._context, self._sets, evidence, state, rivals).ask()

    def _to_note(self) -> dict[str, object]:
        return {}
