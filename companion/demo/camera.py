"""The camera above the simulated table."""

import time
from collections.abc import Callable

from companion.demo.painter import Painter
from companion.demo.reel import Reel
from companion.demo.scene import FRAMES_A_SECOND
from hardware.camera import CameraError, Frame

FIRST_LOOK = 10
"""Frames for which the film waits when the camera opens, so that a watcher sees where things began."""
GLANCES = 10
"""How often in a frame's time a camera that has run out of film looks for more."""


class TableCamera:
    """Its clock counts frames. Once the film has run out it shows the still table, in real time."""

    description = "The demo table"

    def __init__(
        self,
        reel: Reel,
        painter: Painter,
        speed: float | None,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._reel, self._painter, self._speed, self._clock, self.sleep = reel, painter, speed, clock, sleep
        self.unpaced = not speed
        self._shown, self._taken = reel.mark()
        self._load()
        # An arm does not wait in mid-air for a camera that has failed.
        while self._shown and self._shown < self._film.end and self._film.scene(self._shown).arms:
            self._shown += 1
        self._rolls_from = self._taken + FIRST_LOOK
        self._due = clock()

    def read(self) -> Frame:
        self._wait()
        rolling = self._taken >= self._rolls_from and self._shown < self._film.end
        frame = self._painter.frame(self._taken / FRAMES_A_SECOND, self._film.scene(self._shown))
        self._shown, self._taken = self._shown + rolling, self._taken + 1
        try:
            self._reel.set_mark(self._shown, self._taken)
        except OSError as error:
            raise CameraError(f"The demo table cannot be filmed: {error.strerror}.") from error
        return frame

    def lock(self) -> None:
        """Its focus and exposure never change."""

    def close(self) -> None:
        """The reel belongs to the table."""

    def _wait(self) -> None:
        if self._speed:
            now = self._clock()
            self._due = max(self._due + 1 / FRAMES_A_SECOND / self._speed, now)
            self.sleep(self._due - now)
        for _ in range(GLANCES):
            if self._shown >= self._film.end:
                self._load()
            if self._speed or self._shown < self._film.end or self._taken < self._rolls_from:
                return
            self.sleep(1 / FRAMES_A_SECOND / GLANCES)

    def _load(self) -> None:
        try:
            self._film = self._reel.load()
        except OSError as error:
            raise CameraError("The demo table has been put away.") from error
