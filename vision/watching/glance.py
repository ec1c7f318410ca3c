"""A small picture of the flat table, in a form that ignores the light."""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from vision.facts import Picture
from vision.watching.plane import Flat, Plane
from vision.watching.shapes import Array, Mask, shrunk

WIDTH = 384
"""Pixels across the table. A card is then some 30 long, and a finger 7 wide."""
LEAST_EDGE = 0.03
"""Log brightness. The fine detail of a step of 15%; a soft shadow has less."""
LEAST_TINT = 0.18
"""Log ratio of two colours. Most shadows shift it by less, and pale skin on white linen by a little less."""
LEAST_SHADE = 0.8
"""Log brightness. Shadows in a lit room are seldom deeper."""
TREMBLE = 0.2
"""Pixels. A camera on an arm trembles this much, which shows at every edge of a patterned cloth."""
LEAST_NOISE = 1.2
"""Grey levels. Rounding and video compression cause this much even with a perfect sensor."""
MOST_NOISE = 8.0
"""Grey levels. More than this is motion, and allowing for it would hide cards."""
NOISE_MARGIN = 6.5
"""Median deviations, or over four standard ones."""

_EVERY_FEW = np.s_[3::7, 3::7]


@dataclass(frozen=True, slots=True)
class Glance:
    detail: Array
    """Log brightness less its local mean, which shadows and lamps leave alone."""
    tone: Array
    """The log of blue, green and red."""
    slack: Array
    """How far the detail may differ through noise."""
    steepness: Array

    def copy(self) -> "Glance":
        return Glance(self.detail.copy(), self.tone.copy(), self.slack.copy(), self.steepness.copy())

    def take(self, other: "Glance", where: Mask) -> None:
        for mine, theirs in zip(self._layers(), other._layers(), strict=True):
            cv2.copyTo(theirs, where.view(np.uint8), mine)

    def sharply_unlike(self, other: "Glance") -> Mask:
        """Where edges have come or gone."""
        allowed = np.maximum(self.slack, other.slack) + TREMBLE * np.minimum(self.steepness, other.steepness)
        return _without_specks(cv2.absdiff(self.detail, other.detail) > allowed)

    def broadly_unlike(self, other: "Glance", outlined: Mask) -> Mask:
        """Where the colour differs by more than light explains. Within a new outline, less will do."""
        blue, green, red = cv2.split(self.tone - other.tone)
        tint = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
        tint -= 2 * (np.maximum(self.slack, other.slack) - LEAST_EDGE)
        tint -= np.minimum(self.steepness, other.steepness) / 2
        tinted = (tint > LEAST_TINT) | (outlined & (tint > LEAST_TINT / 2))
        return _without_specks(tinted | (np.abs(green) > LEAST_SHADE))

    def _layers(self) -> tuple[Array, ...]:
        return self.detail, self.tone, self.slack, self.steepness


def miniature(small: Picture, plane: Plane) -> Picture:
    """The flat table at the glance's size, smoothed so that a shift of part of a pixel changes little."""
    spread = 0.7 * max(plane.at_scale_of(small).width / WIDTH, 1)
    reach = 2 * round(1.6 * spread) + 1
    return Flat(plane, WIDTH).draw(cv2.GaussianBlur(small, (reach, reach), spread))


def in_sight(small: Picture, plane: Plane) -> Mask:
    """The part of the table that the camera sees."""
    return shrunk(Flat(plane, WIDTH).draw(np.full(small.shape[:2], 255, np.uint8)) > 250, 3)


class Exposure:
    """Brings every frame to the light of the first, and learns how noisy the camera is."""

    def __init__(self, first: Picture) -> None:
        self.gain = 1.0
        """How many times dimmer the light is than at first."""
        # Without a floor, the logarithm would make much of the noise in dark places.
        self._floor = max(0.25 * float(first.mean()), 4.0)
        self._noise: deque[float] = deque(maxlen=20)

    def glance(self, picture: Picture, settled: Glance | None) -> Glance:
        gains = np.ones(3)
        if settled is not None:
            known = np.exp(settled.tone[_EVERY_FEW]) - self._floor
            gains = np.median(((known + 0.5) / (picture[_EVERY_FEW] + 0.5)).reshape(-1, 3), axis=0)
        self.gain = float(gains.mean())
        levels = np.arange(256)[:, None] * gains + self._floor
        tone = cv2.LUT(picture, np.log(levels).astype(np.float32)[None])
        brightness = cv2.cvtColor(tone, cv2.COLOR_BGR2GRAY)
        detail = brightness - cv2.blur(brightness, (5, 5))
        # The quieter frames tell the noise; the rest may show a shaking camera.
        flutter = sorted(self._noise)[len(self._noise) // 4] if self._noise else 0.0
        noise = min(max(NOISE_MARGIN * flutter, LEAST_NOISE), MOST_NOISE) * self.gain
        slack = LEAST_EDGE + noise * cv2.exp(-brightness)
        steepness = cv2.morphologyEx(detail, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        return Glance(detail, tone, slack, steepness)

    def learn_noise(self, now: Glance, before: Glance) -> None:
        flutter = np.abs(now.detail[_EVERY_FEW] - before.detail[_EVERY_FEW])
        self._noise.append(float(np.median(flutter * np.exp(now.tone[_EVERY_FEW][..., 1]))) / self.gain)


def _without_specks(mask: Mask) -> Mask:
    neighbours = cv2.boxFilter(mask.view(np.uint8), -1, (5, 5), normalize=False)
    return np.asarray(mask & (neighbours >= 4))
