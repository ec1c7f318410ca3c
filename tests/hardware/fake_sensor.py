"""How the fake cameras meter a scene and turn light into levels.

The rule is that of libcamera's agc_channel.cpp with the Pi's usual tuning. The curve has the shape of the
Pi's, steep in the shadows and flat at the top, and on purpose is not the gamma that metering assumes.
"""

import cv2
import numpy as np

LIGHT = np.array([0, 1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1])
LEVEL = np.array([0, 20, 36, 60, 100, 158, 217, 242, 255])
LINEAR = np.interp(np.arange(256), LEVEL, LIGHT)
MEAN_TARGET, HIGHLIGHT_FLOOR, HIGHLIGHTS = 0.16, 0.5, 0.02


def automatic_brightness(scene):
    """The mean goes to its target, unless that leaves the brightest 2% below half of full scale."""
    samples = cv2.resize(scene, (64, 36), interpolation=cv2.INTER_NEAREST)
    luma = np.sort((LINEAR[samples] @ (0.114, 0.587, 0.299)).ravel())
    return max(MEAN_TARGET / luma.mean(), HIGHLIGHT_FLOOR / luma[-round(HIGHLIGHTS * luma.size) :].mean())


def developed(scene, brightness):
    """The scene with so many times the light that shows it as it is."""
    return cv2.LUT(scene, np.rint(np.interp(LINEAR * brightness, LIGHT, LEVEL)).astype(np.uint8))
