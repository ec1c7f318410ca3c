"""What a camera learns from cards on the table, so that it can lock well when none are there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

GRID = (8, 6)
"""Columns and rows of `Calibration.cloth`. A cell is several cards large, so its median is the cloth."""

Outline = Sequence[tuple[float, float]]
"""A card's corners, as fractions of the picture."""


@dataclass(frozen=True, slots=True)
class Calibration:
    """The exposure and focus that suited the cards, kept so that the camera can return to them."""

    camera: str = ""
    """The description of the camera that it was made with. It means nothing to another."""
    cloth: tuple[float, ...] = ()
    """The grey level of each part of the picture when card paper was well exposed; empty if never metered.

    A fixed offset from automatic exposure would not do, as that moves by stops when cards are laid.
    """
    lens: float | None = None
    """Where the lens was sharp, in the camera's own unit."""

    def __post_init__(self) -> None:
        if len(self.cloth) not in (0, math.prod(GRID)) or not all(0 <= level <= 255 for level in self.cloth):
            raise ValueError(f"`cloth` must be empty, or {math.prod(GRID)} levels from 0 to 255")
        if self.lens is not None and not 0 <= self.lens < math.inf:
            raise ValueError("`lens` must be a number from 0 up")


@dataclass(frozen=True, slots=True)
class LockResult:
    """Whether locking a camera's exposure and focus worked. None means not tried, or no such control."""

    exposed: bool | None = None
    focused: bool | None = None

    @property
    def failed(self) -> bool:
        return False in (self.exposed, self.focused)


@runtime_checkable
class Calibratable(Protocol):
    """A `Camera` that can also set its exposure and focus by the cards on the table."""

    calibration: Calibration
    """Every lock applies it."""

    def calibrate(self, cards: Sequence[Outline]) -> LockResult:
        """Lock with a fresh focus, and with the exposure metered on these cards, if there are any.

        What succeeds goes into `calibration`, and what fails leaves it as it was.
        """
