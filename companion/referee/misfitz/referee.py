"""Joins Misfitz's witnesses, its costs and its questions."""

from collections.abc import Sequence

from companion.match import Change, Clock, Match
from companion.referee import search
from companion.referee.evidence import Evidence, Pressed, Sight
from companion.referee.misfitz import arrivals, laying
from companion.referee.misfitz.asking import CardQuestion
from companion.referee.misfitz.cards import SECOND_LOOK_S, Cards
from companion.referee.misfitz.credit import Credit, last_card
from companion.referee.misfitz.drawing import Draws
from companion.referee.misfitz.evidence import AtPool, Gone, Kinds, Laid
from companion.referee.misfitz.explain import EXPLAINER
from companion.referee.misfitz.explain_cards import CardDoubt
from companion.referee.misfitz.figures import Figures
from companion.referee.misfitz.fines import Fines
from companion.referee.misfitz.payments import Payments
from companion.referee.misfitz.pool import PoolCheck
from companion.referee.misfitz.reserve import Reserve
from companion.referee.misfitz.scoops import ask_about_scoop
from companion.referee.misfitz.turns import MisfitzMemo, Owed, Sign, Step
from companion.referee.presses import passes_to
from companion.referee.questions import Question
from companion.referee.referee import Referee
from companion.rules.misfitz.model import STAKE, Figure, Play, State, WrongCard, cards_of, figure_of
from companion.rules.moves import Move, Seat, Titles, check_seat
from vision.facts import Point

MOST_TOLD_APART = 6
"""With more players than this, neighbours' arms come in too close together for visits to be evidence."""


class MisfitzReferee(Referee[State]):
    _explainer, _kinds = EXPLAINER, Kinds

    def __init__(self, match: Match[State], seats: Sequence[Point], title: Titles, clock: Clock) -> None:
        super().__init__(match, seats, title, clock)
        context = self._context
        self._fines = Fines(context, self._notes.read("fines", list[tuple[Seat, str]], []))
        self._cards, self._figures = Cards(context, self._fines.add), Figures(context)
        self._reserve, self._payments, self._pool = Reserve(context), Payments(context), PoolCheck()
        self._draws, self._credit = Draws(context), Credit(context)

    @property
    def drawn_armed(self) -> bool:
        return self._draws.armed is not None

    @property
    def pool_agrees(self) -> bool | None:
        return self._checked_pool().agrees

    @property
    def unsure(self) -> bool:
        return any(not each.sure for each in self._log.waiting(Laid))

    @property
    def can_credit(self) -> tuple[Seat, ...]:
        last = last_card(self.match.course)
        return tuple(seat for seat in self.match.state.seats if seat != last[1].seat) if last else ()

    def credit(self, seat: Seat) -> None:
        """Move the credit for the last card, and replay what followed it."""
        if seat in self.can_credit:
            self._credit.give_to(seat)
            self._advance()

    def tick(self) -> None:
        self._draws.tick()
        super().tick()

    def _look(self) -> None:
        told_apart = len(self.seats) <= MOST_TOLD_APART
        if told_apart:
            self._reserve.find()
            self._payments.find()
        sight = self._sight()
        new = self._cards.look(sight)
        self._figures.look(sight)
        for laid in new:
            self._log.add(self._draws.mark(laid))
            self._reserve.card_came(*self._cards.lying(laid))
        if told_apart:
            self._reserve.look(sight)
            self._payments.look(sight)
        arrivals.join_figures(self._context)
        self._checked_pool()

    def _sight(self) -> Sight:
        payments = self._payments
        return Sight(
            super()._sight().hands_free, self._reserve.in_sight, payments.in_sight, payments.countable
        )

    def _press(self, press: Pressed, long: bool) -> None:
        if not long:
            self._pass(press)
        elif not press.hasty:
            self._draws.press(press.seat)
            self._advance()

    def _touched(self, move: Move) -> Evidence | None:
        if not isinstance(move, Play | Figure):
            return None
        state = self.match.state
        check_seat(move.seat, len(state.names))
        if refusal := laying.refusal(self.match.course.then(*passes_to(state, move.seat)).state, move):
            raise refusal
        whole = isinstance(move, Figure)
        drew = self._draws.armed == move.seat or (isinstance(move, Play) and move.drawn)
        face, drawn_by = laying.faces_in(move)[0], move.seat if drew else None
        return Laid(face, (move.seat,), drawn_by=drawn_by, by=move.by, stamp=move.at, ms=move.ms, whole=whole)

    def _first_memo(self) -> MisfitzMemo:
        state = self.match.state
        stakes = (
            ()
            if self.match.course.moves
            else (Owed(Sign.PAYMENT, seat, STAKE, moves=2) for seat in state.seats)
        )
        counted = state.options.deal == "all" or self._notes.read("counted", bool, False)
        return MisfitzMemo(owed=tuple(stakes), counted=counted)

    def _hear(self, change: Change[State]) -> None:
        self._draws.follow(change)
        super()._hear(change)

    def _follow(self, change: Change[State], memo: MisfitzMemo) -> MisfitzMemo:
        before, after = change.before.state, change.after.state
        for face in before.played - after.played:
            self._table.ignore_face(face, 1)
        if before.over:
            self._figures.forget()
        if not change.removed and any(isinstance(move, WrongCard) for move in change.added):
            self._close_a_fine()
        gains = enumerate(was - now for was, now in zip(before.counters, after.counters, strict=True))
        owed = (*memo.owed, *(Owed(Sign.PAYMENT, seat, gain) for seat, gain in gains if gain))
        counted = memo.counted and not after.reserve
        return MisfitzMemo(owed=owed, uncounted=memo.uncounted, missing=memo.missing, counted=counted)

    def _close_a_fine(self) -> None:
        """A fine that is entered by touch answers the question about it."""
        misfits = [
            each for each in self._log.of(Laid) if self._context.doubts.get(each.id) is CardDoubt.MISFIT
        ]
        if misfits:
            self._table.ignore(self._cards.lying(misfits[0]))
            self._log.remove(misfits[:1])
        else:
            self._fines.close_one()

    def _waits(self, reading: search.Reading[State, MisfitzMemo]) -> bool:
        evidence, table = reading.evidence, self._table
        if isinstance(evidence, Gone):
            return not table.stays_away(self._figures.went_at(evidence))
        if isinstance(evidence, Laid) and evidence.card:
            poor = not evidence.sure or reading.step.doubt is CardDoubt.MISFIT
            if poor and not table.lasted(evidence.at, SECOND_LOOK_S):
                return True
            return self._may_grow(evidence) and not table.lasted(evidence.at, arrivals.REST_OF_FIGURE_S)
        return isinstance(evidence, AtPool) and bool(reading.step.moves) and self._payments.count_is_coming

    def _may_grow(self, laid: Laid) -> bool:
        """Whether this may be the start of a whole figure that is still being put down."""
        if self.match.state.played.intersection(cards_of(figure_of(laid.face))) or self._cards.has_left(laid):
            return False
        if laid.fellows:
            return len(laid.fellows) == 1
        last = self._log.entries[-1] is laid
        return last and self._table.busy and self._table.stirring_at(self._cards.lying(laid))

    def _ask(self, evidence: Laid | Gone, state: State, rivals: Sequence[Step]) -> Question:
        if isinstance(evidence, Gone):
            return ask_about_scoop(self._context, evidence, state, rivals)
        return CardQuestion(self._context, self._cards, evidence, state, rivals).ask()

    def _side_question(self) -> Question | None:
        return self._credit.question or self._fines.ask()

    def _notice(self) -> Question | None:
        return self._checked_pool().notice

    def _to_note(self) -> dict[str, object]:
        counted = self._recorder.memo.counted and self.match.state.options.deal != "all"
        return {"fines": list(self._fines.open), "counted": counted}

    def _checked_pool(self) -> PoolCheck:
        view, state = self._table.view, self.match.state
        in_play = self.match.play_mode.real_counters and state.options.has_counters and not state.over
        # While a question holds moves back, the real counters are rightly ahead of the ledger.
        held_up = self.question is not None
        self._pool.compare(
            state.pool, view.pool if view and in_play and not held_up else None, self._table.now
        )
        return self._pool
