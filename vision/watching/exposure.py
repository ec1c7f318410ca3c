"""Brings every frame to the light of the first, and learns how noisy the camera is."""

from collections import deque

import cv2
import numpy as np

from vision.facts import Picture
from vision.watching.miniature import FLOOR, Miniature
from vision.watching.shapes import Array, Mask

OTHER_LIGHT = 1.8
"""Times brighter or dimmer: enough to change what can be read."""
NOISE_MARGIN = 6.5
"""Median deviations, or over four standard ones."""
NOISE = 1.2, 8.0
"""Grey levels: what rounding and compression always cause, and what only motion can."""

_EVERY_FEW = np.s_[4::9, 4::9]


class ExposureTracker:
    """Scales each frame's colours to match the picture of the table, and estimates the camera's noise."""

    def __init__(self) -> None:
        self.gain = 1.0
        """How many times dimmer the light is than at first."""
        self._noise_samples: deque[float] = deque(maxlen=20)

    def even(self, picture: Picture, table: Miniature | None = None, clear: Mask | None = None) -> Miniature:
        """`clear` is where the picture is expected to show `table`."""
        gains = np.ones(3)
        if table is not None and clear is not None and (chosen := clear[_EVERY_FEW]).any():
            gains = _gains(table.colour[_EVERY_FEW][chosen], picture[_EVERY_FEW][chosen].astype(np.float32))
        self.gain = float(gains.mean())
        # The quieter frames tell the noise; the rest may show a shaking camera.
        flutter = sorted(self._noise_samples)[len(self._noise_samples) // 4] if self._noise_samples else 0.0
        noise = float(np.clip(NOISE_MARGIN * flutter, *NOISE)) * max(self.gain, 1.0)
        return Miniature(cv2.LUT(picture, (np.arange(256)[:, None] * gains).astype(np.float32)[None]), noise)

    def learn_noise(self, now: Miniature, before: Miniature) -> None:
        flutter = np.abs(now.detail[_EVERY_FEW] - before.detail[_EVERY_FEW]) * now.grey[_EVERY_FEW]
        self._noise_samples.append(float(np.median(flutter)) / self.gain)


def _gains(known: Array, seen: Array) -> Array:
    """Each colour's median ratio. A red cloth has no say in blue's, which follows the rest if nothing has."""
    overall = np.sort((known.sum(axis=1) + 1) / (seen.sum(axis=1) + 1))[len(known) // 2]
    ratios = (known + 1) / (seen + 1 / overall)
    bright_enough = np.minimum(known, seen * overall) > 2 * FLOOR
    by_colour = [np.sort(ratios[bright_enough[:, colour], colour]) for colour in range(3)]
    return np.array([each[len(each) // 2] if len(each) > len(known) / 30 else overall for each in by_colour])
