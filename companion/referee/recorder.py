"""Keeps the record in step with the readings of the log."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from msgspec.structs import replace

from companion.referee.agreement import Agreement, moves_in_common
from companion.referee.context import RefereeContext
from companion.referee.evidence import Evidence
from companion.referee.revision import tell_revision
from companion.referee.search import Explainer, Reading, ReadingSearch, bare
from companion.rules.game import S
from companion.rules.moves import Move

OPEN_CARDS = 3
"""So many of the last cards or sets may still be revised."""
OPEN_EVIDENCE = 30
"""Or those among so many pieces of evidence, if that is fewer."""


class MoveRecorder(Generic[S]):
    def __init__(
        self, context: RefereeContext[S], explainer: Explainer[S, Any], on_revised: Callable[[], None]
    ) -> None:
        self._context, self._explainer, self._on_revised = context, explainer, on_revised
        self._match, self._log = context.match, context.log
        self.storing = False
        """The change that the match is announcing is this recorder's own."""

    def begin(self, after: int, memo: Any) -> None:
        """Read the log as what follows so many of the record's moves."""
        self._search = ReadingSearch(self._explainer, self._match.course.states[after], memo)
        self._start = after
        self._last, self._moves_then = self._search.root, after
        self._agreed_for: tuple[object, object] = None, None

    @property
    def memo(self) -> Any:
        """As it stood after the last step that is stored."""
        return self._last.step.memo

    @property
    def progress(self) -> object:
        """Differs whenever `open_end` does."""
        return self._log.entries, self._last

    def open_end(self) -> tuple[list[Evidence], int]:
        """The evidence after the last step that is stored, and how many of the record's moves it follows."""
        told = {each.evidence.id for each in self._last.path()}
        return [each for each in self._log.entries if each.id not in told], self._moves_then

    def agreement(self) -> Agreement[S, Any]:
        entries, course = self._log.entries, self._match.course
        if self._agreed_for[0] is not entries or self._agreed_for[1] is not course:
            self._agreement = Agreement(self._search.readings(entries), course.moves[self._start :])
            self._agreed_for = entries, course
            path = self._agreement.path
            self._context.doubts = {each.evidence.id: each.step.doubt for each in path if each.step.doubt}
        return self._agreement

    def store(self, settled: Sequence[Reading[S, Any]]) -> bool:
        """Make the next change that the record needs, if there is one. A step's moves are one Undo."""
        if self._agreement.contradicts:
            unsettled = self._agreement.path[len(settled) :]
            if any(each.evidence.firm and each.evidence.id in self._log.stored for each in unsettled):
                return False
            self._revise([move for each in settled for move in each.step.moves])
            return True
        stored, made = len(self._match.course.moves), self._start
        for place, reading in enumerate(settled, start=1):
            moves = reading.step.moves
            made += len(moves)
            if made > stored:
                self._change(self._match.play, *moves[stored - made :])
            if moves or reading.evidence.firm:
                self._log.stored.update(each.evidence.id for each in settled[:place])
                self._last, self._moves_then = reading, made
            if made > stored:
                return True
        self._close_old_steps(settled)
        return False

    def _revise(self, moves: list[Move]) -> None:
        before = self._match.course
        old = before.moves[self._start :]
        same = moves_in_common(old, moves)
        # A move that is only put later or earlier keeps the word of how it was entered.
        entered = {bare(move): move for move in old[same:]}
        new = [replace(entered.get(bare(move), move), at=old[-1].at) for move in moves[same:]]
        self._change(self._match.correct, self._start + same, len(before.moves), new)
        self._last, self._moves_then = self._search.root, self._start
        self._context.say(*tell_revision(before, self._match.course, self._context.title))
        self._on_revised()

    def _change(self, change: Callable[..., None], *what: object) -> None:
        self.storing = True
        try:
            change(*what)
        finally:
            self.storing = False

    def _close_old_steps(self, settled: Sequence[Reading[S, Any]]) -> None:
        """Take the oldest steps for certain, so that the log stays short."""
        cards = [place for place, each in enumerate(settled) if each.evidence.scores]
        length = max(0, cards[-OPEN_CARDS] if len(cards) >= OPEN_CARDS else 0, len(settled) - OPEN_EVIDENCE)
        closed, entries = settled[:length], self._log.entries
        ids = {each.evidence.id for each in closed}
        if closed and ids == {each.id for each in entries[:length]}:
            self._start += sum(len(each.step.moves) for each in closed)
            self._search.start_from(closed[-1])
            self._log.entries = entries[length:]
            for known in self._log.stored, self._context.asked, self._context.answered:
                known -= ids
            if self._last.depth < closed[-1].depth:
                self._last, self._moves_then = closed[-1], self._start
