"""A game refereed from any camera with no window, on the camera's own clock."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from companion.data.match import Match
from companion.data.record import Record, blaming
from companion.data.store import PlayMode, Store
from companion.data.table_set_up import default_seats
from companion.play.film_watcher import FilmWatcher
from companion.play.game import Game
from companion.rules.moves import Move, Pass, Titles, seat_of
from companion.rules.playthrough import AnyPlaythrough, Rulebooks
from hardware.camera import Camera, Frame
from vision.cards import Recogniser
from vision.facts import Point
from vision.layout import Layout
from vision.view import TableView


class HeadlessGame:
    """The app's own watcher, referee and match, over a store that is not kept."""

    def __init__(
        self,
        game: Game[Any],
        start: AnyPlaythrough,
        recogniser: Recogniser,
        *,
        seats: Sequence[Point] | None = None,
        layout: Layout | None = None,
        card_size: float | None = None,
        play_mode: PlayMode | None = None,
        title: Titles = str,
        mirrored: bool = False,
    ) -> None:
        self.now = 0.0
        self.view: TableView | None = None
        self._store = Store(Rulebooks([game.rules]))
        self.match = Match.begin(
            self._store, start.header, play_mode or PlayMode(start.rules.name), self._clock
        )
        self.match.correct(0, 0, start.moves)
        seats = seats or default_seats(len(start.header.players))
        self.referee = game.referee(self.match, seats, title, self._clock)
        self.watcher = FilmWatcher(recogniser, layout, card_size, mirrored)

    def watch(
        self,
        camera: Camera,
        each_frame: Callable[["HeadlessGame"], None] | None = None,
        to_the_end: bool = False,
    ) -> None:
        """Referee until the camera has no more frames. `each_frame` may press buttons and answer.

        `to_the_end` says that the film ends where the game does.
        """
        while frame := camera.read():
            self.see(frame)
            if each_frame:
                each_frame(self)
        self.referee.finish(to_the_end)

    def see(self, frame: Frame) -> None:
        self.now = frame.at
        self.view = self.watcher.see(frame)
        if self.view:
            self.referee.see(self.view)
        else:
            self.referee.tick()

    def close(self) -> None:
        self.referee.close()
        self._store.close()

    def _clock(self) -> float:
        return self.now


class Taps:
    """A record's moves, as taps to make during a film. Those before the first `at` have been made already."""

    def __init__(self, record: Record) -> None:
        self._source = record.source
        made = 0
        timed: list[tuple[float, int, Move]] = []
        for line, move in record.moves.items():
            if move.at is None and not timed:
                made += 1
            elif not move.aside:
                timed.append((timed[-1][0] if move.at is None else move.at, line, move))
        self.start = record.replay(made)
        self._to_make = deque(sorted(timed, key=lambda tap: tap[:2]))

    @property
    def left(self) -> int:
        return len(self._to_make)

    def make(self, headless: HeadlessGame, until: float) -> None:
        """Make the taps that are due. One that the rules refuse waits while the referee is behind."""
        match, referee = headless.match, headless.referee
        while self._to_make and self._to_make[0][0] <= until:
            _, line, move = self._to_make[0]
            with blaming(self._source, line):
                if isinstance(move, Pass):
                    referee.propose(move)
                elif not match.playthrough.refusal(move):
                    match.play(move)
                    referee.tick()
                elif (seen := _seen_already(match.playthrough, move)) is not None:
                    if replace(match.playthrough.moves[seen], by=move.by, at=move.at, ms=move.ms) != move:
                        match.correct(seen, seen + 1, [move])
                elif referee.settled:
                    match.play(move)
                else:
                    return
            self._to_make.popleft()


def _seen_already(playthrough: AnyPlaythrough, tap: Move) -> int | None:
    """The camera's last move, if it was quicker than a tap for the same seat and cards."""
    seen = max((index for index, move in enumerate(playthrough.moves) if move.by == "camera"), default=None)
    if seen is None or playthrough.mover(seen) != seat_of(tap) or playthrough.until(seen).refusal(tap):
        return None
    tapped = playthrough.until(seen).then(tap)
    return seen if tapped.told(seen, str).faces == playthrough.told(seen, str).faces else None
