"""Records a camera's frames as a film, on a thread of its own."""

import errno
import os
import shutil
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import cv2

from hardware.camera import FRAMES_A_SECOND, Frame, Picture
from hardware.matroska import MatroskaWriter

QUALITY = 80
"""JPEG's scale. A card's fine lines survive it, and a higher one soon doubles the film's size."""
MOST_WAITING = 3
"""Frames that may wait to be written, at 9 MB each. Any more are dropped, and the rest keep their times."""
SPARE_BYTES = 100_000_000
"""Left free on the disk, so that a film never stops a game from being saved."""


class Recorder:
    """Writes the frames given to `add` into a Matroska file, and stops before the disk is full."""

    def __init__(self, path: Path) -> None:
        self.seconds = 0.0
        """How much film is safely in the file."""
        self.problem = ""
        """Why it has stopped by itself, as a sentence."""
        self._path = path
        self._first: float | None = None
        self._waiting: SimpleQueue[tuple[float, Picture] | None] = SimpleQueue()
        self._writing = Thread(target=self._write, daemon=True)
        self._writing.start()

    @property
    def over(self) -> bool:
        return not self._writing.is_alive()

    def add(self, frame: Frame) -> None:
        """Never waits for the disk."""
        if self._first is None:
            self._first = frame.at
        if not self.over and self._waiting.qsize() < MOST_WAITING:
            self._waiting.put((frame.at - self._first, frame.full()))

    def stop(self, wait: float = 0.0) -> None:
        """It is `over` once the frames that wait have been written."""
        self._waiting.put(None)
        self._writing.join(wait)

    def _write(self) -> None:
        if (waiting := self._waiting.get()) is None:
            return
        size = waiting[1].shape[1], waiting[1].shape[0]
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(MatroskaWriter(self._path, size, 1 / FRAMES_A_SECOND)) as film:
                while waiting is not None:
                    # Whoever wants the film will need room for a copy of it.
                    if shutil.disk_usage(self._path).free < SPARE_BYTES + film.length:
                        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
                    at, picture = waiting
                    film.add(
                        at, cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, QUALITY))[1].tobytes()
                    )
                    self.seconds = at + 1 / FRAMES_A_SECOND
                    waiting = self._waiting.get()
        except OSError as error:
            self.problem = f"{self._path} cannot be written: {str(error.strerror).lower()}."
