"""Joins Cinderella's witnesses, its costs and its questions."""

from collections.abc import Sequence

from companion.match import Change, Clock, Match
from companion.referee import search
from companion.referee.cinderella import explain, groups
from companion.referee.cinderella.asking import SetQuestion, owner_of
from companion.referee.cinderella.evidence import Kinds, SetLaid, Swept
from companion.referee.cinderella.explain import CinderellaMemo, SetDoubt, Step
from companion.referee.cinderella.hand_over import ask_whether_hand_is_over
from companion.referee.cinderella.sets import RIVAL_S, Sets
from companion.referee.cinderella.slides import Slides
from companion.referee.cinderella.sweeps import Sweeps
from companion.referee.evidence import Evidence, Pressed
from companion.referee.questions import Choice, Question
from companion.referee.referee import Referee
from companion.rules.cinderella.model import Lay, State
from companion.rules.moves import Move, Titles
from vision.facts import Point

TOGETHER_S = 0.5
"""Sets that are read this close in time came together, as parts of the table settle frames apart."""
SECOND_LOOK_S = 1.0
"""Time for the camera to become sure of a card before anybody is asked."""
PAIR_S = 3.0
"""Time to put the finals down after the last set before anybody is asked."""


class CinderellaReferee(Referee[State]):
    _explainer, _kinds = explain.EXPLAINER, Kinds

    def __init__(self, match: Match[State], seats: Sequence[Point], title: Titles, clock: Clock) -> None:
        super().__init__(match, seats, title, clock)
        self._sets = Sets(self._context)
        self._sweeps, self._slides = Sweeps(self._context, self._sets), Slides(self._context)

    @property
    def unsure(self) -> bool:
        begun = [each for each in self._sets.followed.values() if each.evidence is None and self._table.view]
        waiting = self._log.waiting(SetLaid)
        return not all(groups.sure_of(each.cards) for each in begun) or not all(each.sure for each in waiting)

    @property
    def _between_hands(self) -> bool:
        return self._recorder.memo.cleared < self.match.state.deals and not self._log.waiting(Swept)

    def _look(self) -> None:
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
                self._log.amend(laid, finals=groups.finals_beside(self._table, cards, owner_of(laid)))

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
        for name in {move.set for move in change.removed if isinstance(move, Lay)} - kept:
            self._table.ignore_face(name, groups.IN_A_SET)
            self._sets.forget(name)
        if after.deals < before.deals:
            self._sets.expect_scored()
        self._log.remove(each for each in self._log.of(SetLaid)[:1] if each.name in kept and not each.second)
        last = next(reversed(change.added), None)
        cleared = after.deals if after.hand.points else min(memo.cleared, after.deals)
        return CinderellaMemo(cleared, last.seat if isinstance(last, Lay) else None)

    def _waits(self, reading: search.Reading[State, CinderellaMemo]) -> bool:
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

    def _is_quiet(self, evidence: Evidence) -> bool:
        nothing_waits = not any(each.scores for each in self._log.after(evidence))
        return isinstance(evidence, Swept) and nothing_waits

    def _ask(self, evidence: SetLaid | Swept, state: State, rivals: Sequence[Step]) -> Question:
        if isinstance(evidence, Swept):
            return ask_whether_hand_is_over(self._context, evidence, state)
        return SetQuestion(self._context, self._sets, evidence, state, rivals).ask()

    def _notice(self) -> Question | None:
        if self.match.state.over or not (self._between_hands and self._sweeps.old_sets_lie_there):
            return None
        detail = "I score nothing until the last hand's sets are gone."
        return Question("Clear the table", (Choice("Carry on", self._sweeps.clear),), detail)

    def _to_note(self) -> dict[str, object]:
        cleared = self._recorder.memo.cleared
        return {"cleared": cleared} if cleared > 1 else {}
