"""Noticing that the room's light is no longer the one that a camera was locked for."""

import logging

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.camera import Picture

log = logging.getLogger(__name__)

CELLS = (16, 9)
"""Columns and rows compared. Light changes most cells; an arm or a spread of cards changes fewer."""
CHANGE = 0.22
"""Natural log of the ratio in any colour, about a quarter, past which cards begin to burn out or sink."""
STEADY = 0.06
"""Log ratio within which the light counts as standing still: above sensor noise, below a dimmer's turn."""
HOLD_SECONDS = 2.5
"""How long a new light must last. Somebody leaning over the table has usually moved by then."""
BLACK = 8.0
"""Grey levels added before dividing, so that noise in dark cells is not a large ratio."""

CellLevels = NDArray[np.float32]


def cell_levels(picture: Picture) -> CellLevels:
    cells = cv2.resize(picture[::4, ::4], CELLS, interpolation=cv2.INTER_AREA)
    return np.asarray(np.log(cells.reshape(-1, 3) + BLACK), np.float32)


def light_between(before: CellLevels, after: CellLevels) -> float:
    """How far most of the picture has changed, in whichever colour changed most."""
    return float(np.abs(np.median(after - before, axis=0)).max())


class RoomLight:
    """Compares each frame with the one at which the exposure was locked, to notice a lamp being switched."""

    def __init__(self, locked_on: Picture | None = None) -> None:
        """With no picture the camera is on automatic, and no light is a change."""
        self._locked = None if locked_on is None else cell_levels(locked_on)
        self._new: tuple[float, CellLevels] | None = None

    def has_changed(self, at: float, picture: Picture) -> bool:
        """Whether the light differs from the locked one, and has come to rest."""
        if self._locked is None:
            return False
        now = cell_levels(picture)
        if light_between(self._locked, now) < CHANGE:
            self._new = None
            return False
        if self._new is None or light_between(self._new[1], now) > STEADY:
            self._new = at, now
        if at - self._new[0] < HOLD_SECONDS:
            return False
        log.info("The room's light has changed")
        return True
