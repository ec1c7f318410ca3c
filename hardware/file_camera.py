"""Plays a film or a still picture through the same interface as a live camera."""

import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import cast

import cv2
import numpy as np

from hardware.camera import FRAMES_A_SECOND, CameraError, Frame, Picture, frame_of, quiet_opencv
from hardware.film_file import ends_blank, is_cut_off

LONGEST_DAMAGE = 1000
"""Frames tried after one that fails, to tell damage from the end: half a minute of a phone's film."""
COUNT_SLACK = 1.0
"""Seconds by which a healthy film's header commonly overstates its length."""


class FileCamera:
    """Plays a film on its own clock. A still picture is a film that never changes and never ends.

    It runs as fast as it is read, unless `paced`, which holds each frame back until it is due. A film that is
    damaged or cut off gives its frames up to there, and then a CameraError.
    """

    def __init__(
        self,
        path: Path,
        *,
        paced: bool = False,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._path, self._paced, self._clock, self._sleep = path, paced, clock, sleep
        self._film: cv2.VideoCapture | None = None
        self._still: Frame | None = None
        self._ahead: Picture | None = None
        self._fps: float = FRAMES_A_SECOND
        self._at: float | None = None
        self._started: float | None = None
        self._closed = False
        self._fault: str | None = None
        try:
            self._cut_off, self._ends_blank = is_cut_off(path), ends_blank(path)
        except OSError as error:
            raise CameraError(f"{path} cannot be read: {str(error.strerror).lower()}.") from error
        with quiet_opencv():
            first = self._open_still() if cv2.haveImageReader(str(path)) else self._open_film()
        self._size = f"{first.shape[1]}x{first.shape[0]}"

    @property
    def still(self) -> bool:
        return self._still is not None

    @property
    def description(self) -> str:
        mode = "a still picture" if self.still else f"{self._fps:.3g} frames a second"
        return f"{self._path.name}, {self._size}, {mode}"

    def read(self) -> Frame | None:
        if self._closed:
            raise CameraError(f"{self._path} has been closed.")
        if self._still is not None:
            return Frame(self._advance(None), self._still.small, self._still.full)
        if self._fault:
            raise CameraError(self._fault)
        assert self._film is not None
        picture, self._ahead = self._ahead, None
        if picture is None:
            found, decoded = self._film.read()
            if not found:
                self._check_ending(self._film)
                return None
            picture = cast(Picture, decoded)
        return frame_of(self._advance(self._film.get(cv2.CAP_PROP_POS_MSEC) / 1000), picture)

    def lock(self) -> None:
        """A recording has nothing to settle."""

    def close(self) -> None:
        self._closed = True
        if self._film is not None:
            self._film.release()

    def _open_still(self) -> Picture:
        picture = cv2.imdecode(np.fromfile(self._path, np.uint8), cv2.IMREAD_COLOR)
        if picture is None:
            raise CameraError(f"{self._path} is a damaged picture.")
        self._still = frame_of(0.0, cast(Picture, picture))
        return cast(Picture, picture)

    def _open_film(self) -> Picture:
        # An absolute path, so that FFmpeg never takes a name with a colon for a network address.
        film = cv2.VideoCapture(str(self._path.resolve()), cv2.CAP_FFMPEG)
        # Whether a phone's rotation flag is obeyed by default depends on OpenCV's version.
        film.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        found, picture = film.read()
        if not found:
            film.release()
            if self._cut_off:
                raise CameraError(f"{self._path} is cut off, and none of it can be played.")
            raise CameraError(f"{self._path} is not a film or a picture that can be read.")
        fps = film.get(cv2.CAP_PROP_FPS)
        self._fps = fps if math.isfinite(fps) and fps > 0 else FRAMES_A_SECOND
        self._film, self._ahead = film, cast(Picture, picture)
        return self._ahead

    def _check_ending(self, film: cv2.VideoCapture) -> None:
        """OpenCV fails alike at the end of a film and at a frame that it cannot decode."""
        played = (self._at or 0) + 1 / self._fps
        early = played + COUNT_SLACK < film.get(cv2.CAP_PROP_FRAME_COUNT) / self._fps
        if self._cut_off or (early and self._ends_blank):
            self._fault = f"{self._path} is cut off after {played:.1f} s."
        elif any(film.grab() for _ in range(LONGEST_DAMAGE)):
            self._fault = f"{self._path} is damaged after {played:.1f} s."
        if self._fault:
            raise CameraError(self._fault)

    def _advance(self, stamp: float | None) -> float:
        """Phones film at a varying rate, so a frame's own stamp is trusted for as long as it goes forward."""
        if self._at is None:
            self._at = 0.0
        elif stamp is not None and stamp > self._at:
            self._at = stamp
        else:
            self._at += 1 / self._fps
        self._at = round(self._at, 6)
        if self._paced:
            if self._started is None:
                self._started = self._clock()
            self._sleep(max(0.0, self._started + self._at - self._clock()))
        return self._at
