"""Joins Cinderella's witnesses, its costs and its questions."""

from collections.abc import Sequence

from companion.match import Change, Clock, Match
from companion.referee.cinderella import explain
from companion.referee.cinderella.asking import CinderellaQuestion
from companion.referee.cinderella.evidence import Kinds
from companion.referee.cinderella.explain import CinderellaMemo, Step
from companion.referee.cinderella.finals import finals_beside
from companion.referee.cinderella.game import GAME
from companion.referee.cinderella.hand_over import ask_whether_hand_is_over
from companion.referee.cinderella.slides import Slides
from companion.referee.cinderella.sweeps import Sweeps
from companion.referee.evidence import Evidence, Pressed
from companion.referee.questions import Choice, Question
from companion.referee.sets.evidence import SetLaid, Swept
from companion.referee.sets.explain import owner_of
from companion.referee.sets.referee import SetReferee
from companion.rules.cinderella.model import Lay, State
from companion.rules.moves import Move, Titles
from vision.facts import Point


class CinderellaReferee(SetReferee[State]):
    _explainer, _kinds = explain.EXPLAINER, Kinds

    def __init__(self, match: Match[State], seats: Sequence[Point], title: Titles, clock: Clock) -> None:
        super().__init__(match, seats, title, clock, GAME)
        self._sweeps, self._slides = Sweeps(self._context, self._sets), Slides(self._context)

    @property
    def _between_hands(self) -> bool:
        return self._recorder.memo.cleared < self.match.state.deals and not self._log.waiting(Swept)

    def _look(self) -> None:
        if self._last_game_lies_there():
            return
        if self._between_hands:
            if self._sweeps.old_sets_lie_there:
                return
            self._sweeps.clear()
        sight, play_mode = self._sight(), self.match.play_mode
        self._sets.look_for_leavers()
        self._sweeps.look_in_mid_hand()
        self._sets.look(sight)
        self._look_for_finals()
        if (play_mode.hands_free or not play_mode.press_to_pass) and not self._quiet_question:
            self._slides.look(sight)

    def _look_for_finals(self) -> None:
        for laid in self._log.waiting(SetLaid):
            followed = self._sets.of(laid)
            cards = followed.lying if followed else []
            if (cards or not laid.gaps) and not explain.pair_among(laid.finals, self.match.state):
                self._log.amend(laid, finals=finals_beside(self._table, cards, owner_of(laid)))

    def _press(self, press: Pressed, long: bool) -> None:
        match = self.match
        turn_is_known = match.play_mode.press_to_pass or not match.rules.silent_passes(match.state)
        if press.seat is not None or turn_is_known:
            self._pass(press)

    def _touched(self, move: Move) -> Evidence | None:
        if not isinstance(move, Lay) or not self.match.course.refusal(move):
            return None
        if refusal := explain.refusal(self.match.state, move):
            raise refusal
        return SetLaid(move.set, arm=(move.seat,), by=move.by or "touch", stamp=move.at, pair=move.finals)

    def _first_memo(self) -> CinderellaMemo:
        state = self.match.state
        return CinderellaMemo(state.deals if state.hand.points else self._notes.read("cleared", int, 1))

    def _follow(self, change: Change[State], memo: CinderellaMemo) -> CinderellaMemo:
        before, after = change.before.state, change.after.state
        kept = {move.set for move in change.added if isinstance(move, Lay) and not move.aside}
        self._follow_sets(kept, {move.set for move in change.removed if isinstance(move, Lay)})
        if after.deals < before.deals:
            self._sets.expect_scored()
        last = next(reversed(change.added), None)
        cleared = after.deals if after.hand.points else min(memo.cleared, after.deals)
        return CinderellaMemo(cleared, last.seat if isinstance(last, Lay) else None)

    def _is_quiet(self, evidence: Evidence) -> bool:
        nothing_waits = not any(each.scores for each in self._log.after(evidence))
        return isinstance(evidence, Swept) and nothing_waits

    def _ask(self, evidence: SetLaid | Swept, state: State, rivals: Sequence[Step]) -> Question:
        if isinstance(evidence, Swept):
            return ask_whether_hand_is_over(self._context, evidence, state)
        return CinderellaQuestion(self._context, self._sets, evidence, state, rivals).ask()

    def _notice(self) -> Question | None:
        if self.match.state.over or not (self._between_hands and self._sweeps.old_sets_lie_there):
            return super()._notice()
        detail = "I score nothing until the last hand's sets are gone."
        return Question("Clear the table", (Choice("Carry on", self._sweeps.clear),), detail)

    def _to_note(self) -> dict[str, object]:
        cleared = self._recorder.memo.cleared
        return {"cleared": cleared} if cleared > 1 else {}
