"""What every game's referee does: keep matters in order, store what is settled, and ask about the rest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic

from companion.match import Change, Clock, Match, Step
from companion.referee.matters import By, Entry, Matter, Outcome, Scene
from companion.referee.passes import Passing, Press
from companion.referee.questions import Choice, Question
from companion.referee.table import Table
from companion.rules.game import S
from companion.rules.moves import Move, Pass, Seat, Titles
from companion.store import NotSaved
from vision.facts import Point
from vision.view import TableView

BOUNCE_S = 0.15
"""Longer than a contact or a fingertip chatters, and far shorter than a deliberate second press."""
RETRY_S = 5.0
"""Between tries to store a move on a disk that refused it."""
NOTES_FORMAT = 1


class Referee(ABC, Generic[S]):
    """Any call may raise NotSaved. What the camera saw is tried again; a press or tap can be repeated."""

    def __init__(self, match: Match[S], seats: Sequence[Point], title: Titles, clock: Clock) -> None:
        self.match = match
        self.question: Question | None = None
        self.on_corrected: Callable[[int, str], None] | None = None
        self._notes_are_ours = match.notes.get("format", NOTES_FORMAT) == NOTES_FORMAT
        self._notes = dict(match.notes) if self._notes_are_ours else {}
        self._notes_changed = False
        self._table = Table(self._notes.get("marks", []))
        self._scene = Scene(match, self._table, seats, title, clock, self._named)
        self._queue = self._scene.queue
        self._pressed: dict[tuple[Seat | None, bool], float] = {}
        self._retry_at: float | None = None
        self._storing = False
        match.listeners.append(self._hear)

    @property
    def seats(self) -> Sequence[Point]:
        return self._scene.seats

    @seats.setter
    def seats(self, seats: Sequence[Point]) -> None:
        self._scene.seats = seats

    @property
    def waiting(self) -> int:
        """How many things are queued behind the open question."""
        return len(self._queue) - 1 if self.question else 0

    @property
    def settled(self) -> bool:
        """Whether the record has caught up with the table."""
        return not self._table.busy and not any(matter.blocks for matter in self._queue)

    @property
    def unsure(self) -> bool:
        return any(matter.unsure for matter in self._queue)

    @property
    @abstractmethod
    def notice(self) -> Question | None:
        """Something quiet, which blocks nothing."""

    def see(self, view: TableView) -> None:
        self._table.see(view)
        if not self.match.state.over:
            self._look()
        self.tick()

    def blind(self) -> None:
        self._table.blind()
        self.tick()

    def tick(self) -> None:
        if self._retry_at is None or self._scene.clock() >= self._retry_at:
            self._advance()

    def press(
        self, seat: Seat | None, long: bool = False, *, at: float | None = None, by: By = "button"
    ) -> None:
        """`at` is when the button went down, so that presses delivered together are no bounce."""
        at = self._scene.clock() if at is None else at
        last, self._pressed[seat, long] = self._pressed.get((seat, long)), at
        nobody_sits_there = seat is not None and not 0 <= seat < len(self.match.state.names)
        if not (
            nobody_sits_there or self.match.state.over or (last is not None and abs(at - last) < BOUNCE_S)
        ):
            self._press(seat, long, by)

    def propose(self, move: Move) -> None:
        """A move made by touch. It is stored, waits its turn, becomes a question, or raises IllegalMove."""
        state = self.match.state
        if isinstance(move, Pass) and not state.over and 0 <= move.seat < len(state.names):
            self._pass(self._passing(move.seat, move.by, move.at))
        elif not state.over and (matter := self._check(move)):
            self._submit(matter, 0)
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
        self._queue.clear()
        self.question = None

    @abstractmethod
    def _look(self) -> None:
        """Turn what is new on the table into matters."""

    @abstractmethod
    def _check(self, move: Move) -> Matter[S] | None:
        """The matter that a touched move becomes, or None if it needs nothing but the rules."""

    @abstractmethod
    def _follow(self, change: Change[S]) -> None:
        """The record has changed, by this referee's doing or not."""

    def _press(self, seat: Seat | None, long: bool, by: By) -> None:
        self._pass(self._passing(seat, by, None))

    def _passing(self, seat: Seat | None, by: By | None, at: float | None) -> Passing[S]:
        return Passing(self._scene, seat, by, at)

    def _pass(self, passing: Passing[S]) -> None:
        state, blocking = self.match.state, [matter for matter in self._queue if matter.blocks]
        early = blocking[0].early_mover if len(blocking) == 1 and blocking[0].asked else None
        if early is not None and early == passing.seat and isinstance(blocking[0], Passing):
            return
        # The seat after the early one would be pressing now in any case, so its press is not a late one.
        late = early is not None and passing.seat == state.turn != (early + 1) % len(state.names)
        passing.held &= not late
        self._submit(passing, 0 if late else len(self._queue))

    def _submit(self, matter: Matter[S], place: int) -> None:
        self._queue.insert(place, matter)
        try:
            self._advance()
        except NotSaved:
            if matter in self._queue:
                self._queue.remove(matter)
            raise

    def _held(self) -> list[Matter[S]]:
        return [matter for matter in self._queue if matter.held]

    def _enqueue(self, matters: Sequence[Matter[S]], presses_first: int = 0) -> None:
        """Put what the camera saw before the presses that waited for it, all but the first few."""
        behind = self._held()[presses_first:]
        place = self._queue.index(behind[0]) if behind else len(self._queue)
        self._queue[place:place] = matters
        for matter in self._queue:
            matter.held = False

    def _note(self, key: str, value: Any) -> None:
        self._notes_changed |= self._notes.get(key) != value
        self._notes[key] = value

    def _advance(self) -> None:
        if self._storing:
            return
        self._retry_at = None
        try:
            while due := self._judge():
                self._store(*due)
            self._keep_notes()
        except NotSaved:
            self._retry_at = self._scene.clock() + RETRY_S
            raise

    def _judge(self) -> tuple[Matter[S], Entry] | None:
        """Find the next thing to store; if there is none, the question to ask."""
        for matter in self._queue:
            if isinstance(matter, Press):
                matter.release_if_due()
        self._queue[:] = [matter for matter in self._queue if not matter.dropped]
        self.question = None
        place = 0
        while place < len(self._queue):
            matter = self._queue[place]
            verdict = Outcome.DONE if matter.dropped else matter.judge()
            if isinstance(verdict, Entry):
                return matter, verdict
            if verdict is Outcome.DONE:
                self._queue.remove(matter)
                continue
            if isinstance(verdict, Question) and (matter.blocks or self.question is None):
                self.question, matter.asked = verdict, True
            if matter.blocks:
                break
            place += 1
        return None

    def _store(self, matter: Matter[S], entry: Entry) -> None:
        place = self._queue.index(matter)
        del self._queue[place]
        self._storing = True
        try:
            if entry.span:
                self.match.correct(*entry.span, entry.moves)
            else:
                self.match.play(*entry.moves)
        except NotSaved:
            self._queue.insert(place, matter)
            raise
        finally:
            self._storing = False

    def _keep_notes(self) -> None:
        marks = self._table.marks
        if self._notes_are_ours and (marks.changed or self._notes_changed):
            self.match.keep_notes(self._notes | {"format": NOTES_FORMAT, "marks": marks.notes})
        marks.changed = self._notes_changed = False

    def _hear(self, change: Change[S]) -> None:
        """Nothing is stored from here, as other listeners have yet to hear of this change."""
        self._follow(change)
        if self._storing:
            return
        if change.step is not Step.PLAY:
            for matter in self._queue:
                matter.dropped |= isinstance(matter, Press) and matter.asked
        self._judge()
        with suppress(NotSaved):  # The change itself is stored, and the next tick tries again.
            self._keep_notes()

    def _named(self, card: int, face: str) -> None:
        if self.on_corrected:
            self.on_corrected(card, face)
