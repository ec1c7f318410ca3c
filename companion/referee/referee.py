"""What every referee does: log the evidence, store what its good readings share, and ask about the rest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import dropwhile
from typing import Any, ClassVar, Generic

from msgspec.structs import replace

from companion import match as matches
from companion.match import Change, Clock, Match
from companion.referee import presses
from companion.referee.context import RefereeContext
from companion.referee.evidence import By, Evidence, Pressed, Sight
from companion.referee.marks import Mark
from companion.referee.notes import Notes, open_end
from companion.referee.questions import Choice, Question
from companion.referee.recorder import MoveRecorder
from companion.referee.search import Explainer, Explanation, Reading
from companion.referee.watched_table import WatchedTable
from companion.rules.game import S
from companion.rules.moves import Move, Pass, Seat, Titles
from companion.store import NotSaved
from vision.facts import Point
from vision.view import TableView

PATIENCE_S = 6.0
"""Where nobody presses, the next thing that the players do settles most doubts within this time."""
RETRY_S = 5.0
"""Between tries to store a move on a disk that refused it."""


class Referee(ABC, Generic[S]):
    """Any call may raise NotSaved. What the camera saw is tried again; a press or tap can be repeated."""

    _explainer: ClassVar[Explainer[Any, Any]]
    _kinds: ClassVar[Any]
    """The union of the game's types of evidence."""

    def __init__(self, match: Match[S], seats: Sequence[Point], title: Titles, clock: Clock) -> None:
        self.match = match
        self.question: Question | None = None
        self.on_corrected: Callable[[int, str], None] | None = None
        self.on_revised: Callable[[], None] | None = None
        self._notes = Notes(match)
        self._table = WatchedTable(self._notes.read("marks", list[Mark], []), seats, clock)
        self._context = RefereeContext(match, self._table, title, clock, self._named)
        self._log = self._context.log
        self._quiet_question: Question | None = None
        self._pressed: dict[tuple[Seat | None, bool], float] = {}
        self._retry_at: float | None = None
        self._recorder = MoveRecorder(self._context, self._explainer, self._revised)
        self._noted_for: object = None
        self._resume()
        match.listeners.append(self._hear)

    @property
    def seats(self) -> Sequence[Point]:
        return self._table.seats

    @seats.setter
    def seats(self, seats: Sequence[Point]) -> None:
        self._table.seats = seats

    @property
    def waiting(self) -> int:
        """How many cards and presses are queued behind the open question."""
        return max(0, len(self._queued()) - 1) if self.question else 0

    @property
    def settled(self) -> bool:
        """Whether the record has caught up with the table."""
        return not self._table.busy and len(self._queued()) <= bool(self._quiet_question)

    @property
    @abstractmethod
    def unsure(self) -> bool:
        """Whether something lies there that cannot be read for sure."""

    @property
    def notice(self) -> Question | None:
        """Something quiet, which blocks nothing."""
        return self._context.remark or self._quiet_question or self._notice()

    def see(self, view: TableView) -> None:
        self._table.see(view)
        if not self.match.state.over:
            self._look()
        self.tick()

    def blind(self) -> None:
        self._table.blind()
        self.tick()

    def tick(self) -> None:
        if self._retry_at is None or self._context.clock() >= self._retry_at:
            self._advance()
        else:
            self._weigh()

    def press(
        self, seat: Seat | None, long: bool = False, *, at: float | None = None, by: By = "button"
    ) -> None:
        """`at` is when the button went down, so that presses delivered together are no bounce."""
        at = self._context.clock() if at is None else at
        last, self._pressed[seat, long] = self._pressed.get((seat, long)), at
        nobody_sits_there = seat is not None and not 0 <= seat < len(self.match.state.names)
        if not (nobody_sits_there or self.match.state.over):
            self._press(
                Pressed(seat, by=by, hasty=last is not None and abs(at - last) < presses.BOUNCE_S), long
            )

    def propose(self, move: Move) -> None:
        """A move made by touch. It is stored, waits its turn, becomes a question, or raises IllegalMove."""
        state = self.match.state
        if isinstance(move, Pass) and not state.over and 0 <= move.seat < len(state.names):
            self._pass(Pressed(move.seat, move.at, by=move.by))
        elif not state.over and (evidence := self._touched(move)):
            self._submit(evidence, before=next(iter(self._queued()), None))
        else:
            self.match.play(move)
            self.tick()

    def answer(self, choice: Choice) -> None:
        """A choice that is no longer on offer does nothing."""
        offered = [each for asked in (self.question, self.notice) if asked for each in asked.choices]
        if choice in offered:
            offered[offered.index(choice)].act()
            self._advance()

    def close(self) -> None:
        if self._hear in self.match.listeners:
            self.match.listeners.remove(self._hear)
        self._log.entries, self.question = (), None

    # What each game gives.

    @abstractmethod
    def _look(self) -> None:
        """Turn what is new on the table into evidence."""

    @abstractmethod
    def _touched(self, move: Move) -> Evidence | None:
        """The evidence that a touched move becomes, or None if it needs nothing but the rules."""

    @abstractmethod
    def _first_memo(self) -> Any: ...

    @abstractmethod
    def _follow(self, change: Change[S], memo: Any) -> Any:
        """The record has been changed by hand. Returns the memo to go on with."""

    @abstractmethod
    def _waits(self, reading: Reading[S, Any]) -> bool:
        """Whether the table is about to say more of this step."""

    @abstractmethod
    def _ask(self, evidence: Any, state: S, rivals: Sequence[Explanation[S, Any]]) -> Question:
        """`state` is the game as it stood before the evidence."""

    @abstractmethod
    def _notice(self) -> Question | None: ...

    @abstractmethod
    def _to_note(self) -> dict[str, object]:
        """What else must outlast a restart."""

    def _sight(self) -> Sight:
        return Sight(self.match.play_mode.hands_free and self._table.view is not None)

    def _is_quiet(self, evidence: Evidence) -> bool:
        """Whether the question about it is only a notice, as nothing waits for the answer."""
        return False

    def _side_question(self) -> Question | None:
        """One that holds nothing up, asked while there is no other."""
        return None

    def _press(self, press: Pressed, long: bool) -> None:
        self._pass(press)

    # From evidence to the record.

    def _queued(self) -> list[Evidence]:
        return [each for each in self._log.waiting(Evidence) if each.firm]

    def _pass(self, press: Pressed) -> None:
        last = next(reversed(self._queued()), None)
        if isinstance(last, Pressed) and last.id in self._context.asked and last.seat == press.seat:
            return  # Pressed again because nothing seemed to happen.
        apart = all(self._table.lasted(each.at, PATIENCE_S) for each in self._log.entries[-1:])
        press = replace(press, busy=self._table.busy, apart=apart)
        self._submit(press, last if last and self._quiet_question else None)

    def _submit(self, evidence: Evidence, before: Evidence | None = None) -> None:
        evidence = self._log.add(replace(evidence, at=self._table.now, sight=self._sight()), before)
        try:
            self._advance()
        except NotSaved:
            if evidence.id not in self._log.stored:
                self._log.remove([evidence])
                self._weigh()
            raise

    def _resume(self) -> None:
        moves = len(self.match.course.moves)
        after, moves_then = self._notes.read("place", tuple[int, int], (moves, moves))
        for evidence in self._notes.evidence(self._kinds):
            self._log.add(evidence)
        if moves_then != moves or not 0 <= after <= moves:
            after = moves
            self._doubt_what_waits()
        self._recorder.begin(after, self._first_memo())

    def _advance(self) -> None:
        if self._recorder.storing:
            return
        self._retry_at = None
        try:
            while self._recorder.store(self._weigh()):
                pass
            self._keep_notes()
        except NotSaved:
            self._retry_at = self._context.clock() + RETRY_S
            raise

    def _weigh(self) -> list[Reading[S, Any]]:
        """Returns the steps that are fit to store, and puts the question about the first that is in doubt."""
        self.question = self._quiet_question = None
        if self.match.state.over and self._log.entries:
            self._log.entries = ()
            self._recorder.begin(len(self.match.course.moves), self._recorder.memo)
        agreement = self._recorder.agreement()
        stop = 0
        for reading in agreement.path:
            if self._is_held(reading):
                break
            contested = agreement.is_contested(reading.evidence)
            if reading.step.doubt or (contested and reading.evidence.id not in self._context.answered):
                self._put_question(reading)
                break
            stop += 1
        if not self.match.state.over:
            self.question = self.question or self._side_question()
        return agreement.settled(stop)

    def _is_held(self, reading: Reading[S, Any]) -> bool:
        evidence = reading.evidence
        if evidence.id in self._log.stored or evidence.id in self._context.asked:
            return False
        if isinstance(evidence, Pressed):
            card_came = any(
                each.scores and each.at > evidence.at - presses.BEHIND_A_CARD_S and each.id > evidence.id
                for each in self._log.entries
            )
            return evidence.busy and not card_came and presses.card_is_coming(self._table, evidence.at)
        return self._waits(reading)

    def _put_question(self, reading: Reading[S, Any]) -> None:
        context, evidence = self._context, reading.evidence
        assert reading.before
        state, quiet = reading.before.step.state, self._is_quiet(evidence)
        patient = evidence.sight.hands_free and evidence.by == "camera" and not quiet
        if patient and evidence.id not in context.asked and not self._table.lasted(evidence.at, PATIENCE_S):
            return
        if page := context.pages.get(evidence.id):
            self.question = page()
        elif isinstance(evidence, Pressed):
            self.question = presses.ask_about_press(context, evidence, state)
        elif quiet:
            self._quiet_question = self._ask(evidence, state, self._recorder.agreement().rivals(evidence))
        else:
            self.question = self._ask(evidence, state, self._recorder.agreement().rivals(evidence))
        context.asked.add(evidence.id)

    def _keep_notes(self) -> None:
        marks, moves, own = self._table.marks, len(self.match.course.moves), self._to_note()
        noted_for = self._recorder.progress, moves, own
        if marks.changed or noted_for != self._noted_for:
            self._notes.keep({"marks": marks.notes} | open_end(*self._recorder.open_end(), moves) | own)
            marks.changed, self._noted_for = False, noted_for

    def _hear(self, change: Change[S]) -> None:
        """A change made by hand is certain. Nothing is stored from here: other listeners have yet to hear."""
        if self._recorder.storing:
            return
        self._log.entries = tuple(self._log.waiting(Evidence))
        self._log.stored.clear()
        if change.step in (matches.Step.UNDO, matches.Step.REDO) and (change.removed or change.added):
            self._doubt_what_waits()
        self._recorder.begin(len(change.after.moves), self._follow(change, self._recorder.memo))
        self._weigh()
        with suppress(NotSaved):  # The change itself is stored, and the next tick tries again.
            self._keep_notes()

    def _doubt_what_waits(self) -> None:
        """Nothing may be stored by itself straight after an Undo, or there would be no Redo."""
        self._log.entries = tuple(dropwhile(lambda each: not each.scores, self._log.entries))
        for first in self._log.entries[:1]:
            self._log.amend(first, doubted=True)

    def _revised(self) -> None:
        if self.on_revised:
            self.on_revised()

    def _named(self, card: int, face: str) -> None:
        if self.on_corrected:
            self.on_corrected(card, face)
