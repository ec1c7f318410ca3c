"""A game being played: the one path from any move to the rules, the store and the screen."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic

from msgspec.structs import replace

from companion.data.store import Edit, PlayMode, Store
from companion.data.store.entries import playthrough_after
from companion.rules.game import Rules, S
from companion.rules.moves import Header, Move
from companion.rules.playthrough import Playthrough

Clock = Callable[[], float]


class Step(Enum):
    PLAY = auto()
    CORRECT = auto()
    UNDO = auto()
    REDO = auto()


@dataclass(frozen=True, slots=True)
class Change(Generic[S]):
    """One step of a match, as its listeners hear of it: the game before, and the game after."""

    step: Step
    before: Playthrough[S]
    after: Playthrough[S]

    @property
    def start(self) -> int:
        """The first move that differs."""
        return self.before.shared_with(self.after)

    @property
    def removed(self) -> tuple[Move, ...]:
        return self.before.moves[self.start :]

    @property
    def added(self) -> tuple[Move, ...]:
        return self.after.moves[self.start :]


class Match(Generic[S]):
    """A stored game that is being played.

    Every change is checked, then stored, and only then told to the listeners.

    A change that raises IllegalMove or NotSaved has changed nothing.
    """

    def __init__(self, store: Store, game_id: int, clock: Clock = time.monotonic) -> None:
        saved = store.load(game_id)
        self.id, self.play_mode, self.notes = game_id, saved.play_mode, saved.notes
        self.listeners: list[Callable[[Change[S]], None]] = []
        self._store, self._clock = store, clock
        self._header, self._edits, self._done = saved.header, list(saved.edits), saved.done
        self.playthrough: Playthrough[S] = saved.playthrough
        self.damage = saved.damage
        """What could not be read, if anything. A change then raises DamagedGame, until it is recovered."""
        self._began = clock() - max((move.at or 0.0 for move in self.playthrough.moves), default=0.0)

    @classmethod
    def begin(
        cls, store: Store, header: Header, play_mode: PlayMode, clock: Clock = time.monotonic
    ) -> "Match[Any]":
        return cls(store, store.create(store.rules.begin(header), play_mode), clock)

    @property
    def rules(self) -> Rules[S]:
        return self.playthrough.rules

    @property
    def state(self) -> S:
        return self.playthrough.state

    @property
    def can_undo(self) -> bool:
        return self._done > 0

    @property
    def can_redo(self) -> bool:
        return self._done < len(self._edits)

    def play(self, *moves: Move) -> None:
        """Add moves as one step for Undo. One with no `at` gets the time of play so far."""
        now = round(self._clock() - self._began, 1)
        self._edit(
            Step.PLAY, self.playthrough.then(*(replace(m, at=now) if m.at is None else m for m in moves))
        )

    def correct(self, start: int, stop: int, moves: Iterable[Move]) -> None:
        """Replace the moves from `start` up to `stop`, and replay the rest."""
        self._edit(Step.CORRECT, self.playthrough.corrected(start, stop, moves))

    def rename(self, seat: int, name: str) -> None:
        """It is no step for Undo, since the old name may be erased."""
        self._store.reseat(self.id, seat, name)
        self._header = self._store.load(self.id).header
        self._show(Step.CORRECT, self.playthrough.with_header(self._header))

    def undo(self) -> None:
        if self.can_undo:
            self._move_to(self._done - 1, Step.UNDO)

    def redo(self) -> None:
        if self.can_redo:
            self._move_to(self._done + 1, Step.REDO)

    def keep_notes(self, notes: dict[str, object]) -> None:
        """Store what the referee must still know after a restart."""
        if notes != self.notes:
            self._store.keep_notes(self.id, notes)
            self.notes = notes

    def keep_play_mode(self, play_mode: PlayMode) -> None:
        self._store.keep_play_mode(self.id, play_mode)
        self.play_mode = play_mode

    def _edit(self, step: Step, playthrough: Playthrough[S]) -> None:
        if playthrough.moves == self.playthrough.moves:
            return
        start = self.playthrough.shared_with(playthrough)
        edit = Edit(start, playthrough.moves[start:])
        self._store.add_edit(self.id, self._done, edit, playthrough)
        self._edits[self._done :] = [edit]
        self._done += 1
        self._show(step, playthrough)

    def _move_to(self, done: int, step: Step) -> None:
        playthrough = playthrough_after(self.rules, self._header, self._edits[:done])
        self._store.move_to(self.id, done, playthrough)
        self._done = done
        self._show(step, playthrough)

    def _show(self, step: Step, playthrough: Playthrough[S]) -> None:
        change = Change(step, self.playthrough, playthrough)
        self.playthrough = playthrough
        for listener in list(self.listeners):
            listener(change)


AnyMatch = Match[Any]
AnyChange = Change[Any]
