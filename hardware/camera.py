"""What every camera offers. OpenCV loads only when used, so that the first screen need not wait for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from hardware.errors import HardwareError

Picture = NDArray[np.uint8]
"""Rows, columns, and blue, green, red."""

SMALL_WIDTH = 768
"""Pixels at most across the small stream: an arm and a card are plain to see, and comparing is cheap."""
FRAMES_A_SECOND = 10
"""Enough to see an arm leave within a tenth of a second, and leaves a Pi 4 time to read cards."""
TIMEOUT_SECONDS = 2.0
"""A live camera that has missed twenty frames has hung."""


class CameraError(HardwareError):
    """The camera is absent, busy, hung or unplugged."""


class NoCameraError(CameraError):
    """There is no such camera, as against one that is there and fails."""


@dataclass(frozen=True, slots=True)
class Frame:
    """One moment from a camera, as a small picture and a way to get the full-size one."""

    at: float
    """Seconds on the camera's clock: monotonic for a live camera, the film's own for a file."""
    small: Picture
    """The whole view, some 400 to 800 px wide, for seeing motion."""
    full: Callable[[], Picture]
    """The same moment at full size. It may be costly, and is good until the next `read`."""


class Camera(Protocol):
    """An open camera. Making one opens it, or raises CameraError."""

    @property
    def description(self) -> str:
        """Its name and mode, for people."""

    def read(self) -> Frame | None:
        """Wait for the next frame; None at the end of a film. Raises CameraError rather than hang."""

    def lock(self) -> None:
        """Let focus, exposure and colour settle on the present scene, and hold them."""

    def close(self) -> None: ...


def frame_of(at: float, picture: Picture) -> Frame:
    """A frame from a camera that has one stream. A whole divisor keeps OpenCV on its fast path."""
    import cv2

    height, width = picture.shape[:2]
    divisor = -(-width // SMALL_WIDTH)
    small = picture
    if divisor > 1:
        size = width // divisor, max(1, height // divisor)
        small = cast(Picture, cv2.resize(picture, size, interpolation=cv2.INTER_AREA))
    return Frame(at, small, lambda: picture)


@contextmanager
def quiet_opencv() -> Iterator[None]:
    """OpenCV prints its own complaint about what it cannot open, which our error says more plainly."""
    import cv2

    # OpenCV 4.13 moved these two functions from the top of the package to `utils.logging`.
    log: Any = getattr(cv2.utils, "logging", cv2)
    level = log.getLogLevel()
    log.setLogLevel(0)
    try:
        yield
    finally:
        log.setLogLevel(level)
