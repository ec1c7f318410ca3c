"""What every camera offers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from hardware.errors import HardwareError

Picture = NDArray[np.uint8]
"""Rows, columns, and blue, green, red."""


class CameraError(HardwareError):
    """The camera is absent, busy, hung or unplugged."""


@dataclass(frozen=True, slots=True)
class Frame:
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
