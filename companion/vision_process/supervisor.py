"""Keeps the vision process running: starts it, notices when it fails or sticks, and starts it again."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from companion.vision_process.child_process import ChildProcess
from companion.vision_process.messages import Busy, Seeing, Stopped

if TYPE_CHECKING:
    from hardware.camera import Camera

SILENCE = 30.0
"""Seconds without a word after which the child is stuck. A Pi 4 may need a third of it for a full table."""
BACK_OFF = (0.5, 2.0, 4.0, 8.0, 15.0)
"""Seconds before each further try; the last goes on for ever."""
RECOVERED = 20.0
"""Seconds of frames after which an earlier failure is forgiven."""

log = logging.getLogger(__name__)


class Supervisor:
    def __init__(
        self,
        open_camera: Callable[[], "Camera"] | None,
        cache: Path,
        clock: Callable[[], float],
        on_start: Callable[[], None],
        on_stop: Callable[[], None],
    ) -> None:
        self._open_camera, self._cache, self._clock = open_camera, cache, clock
        self._on_start, self._on_stop = on_start, on_stop
        self.child: ChildProcess | None = None
        self.failure = "" if open_camera else "The camera is turned off in the settings file."
        """Why it last stopped, until a frame has come again."""
        self._failures = 0
        self._next_try = self._deadline = self._started = self._last_frame = clock()

    def poll(self) -> Iterator[tuple[float, object]]:
        """Yield the child's messages with when they came, and then stop or start it if that is due."""
        for arrived, message in self.child.news() if self.child else ():
            if self.child is None:
                break
            self._deadline = arrived + (message.seconds if isinstance(message, Busy) else SILENCE)
            if isinstance(message, Seeing):
                self._last_frame, self.failure = arrived, ""
            elif isinstance(message, Stopped):
                self.stop(message)
            yield arrived, message
        if self.child and self._clock() > self._deadline:
            self.stop(Stopped("The camera stopped answering."))
        elif not self.child and self._clock() >= self._next_try:
            self._start()

    def start_unless_failed(self) -> None:
        if not (self.child or self.failure):
            self._start()

    def stop(self, why: Stopped) -> None:
        if why.reason != self.failure and not why.for_good:
            log.warning("%s %s", why.reason, why.details)
        if self.child:
            self.child.end()
        if why.for_good:
            self._open_camera = None
        if self._last_frame - self._started > RECOVERED:
            self._failures = 0
        self._next_try = self._clock() + BACK_OFF[min(self._failures, len(BACK_OFF) - 1)]
        self._failures += 1
        self.child, self.failure = None, why.reason
        self._on_stop()

    def _start(self) -> None:
        if self._open_camera is None:
            return
        self._started = self._clock()
        self._deadline = self._started + SILENCE
        try:
            self.child = ChildProcess(self._open_camera, self._cache, self._clock)
        except OSError as error:
            self.stop(Stopped(f"The camera's process cannot start: {error.strerror}."))
        else:
            self._on_start()
