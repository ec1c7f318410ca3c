"""Whether a straightened card is good enough to learn from."""

from enum import StrEnum

import cv2
import numpy as np

from vision.facts import Picture
from vision.pictures import shrink

FEWEST_PIXELS = 60
"""Across the short side. The Pi camera gives about 110, and a 720p webcam over a whole table just 60."""

JUDGED_AT = 190
"""Pixels along the card, as the Pi camera sees it in play: finer faults than that do no harm."""

MOST_BLUR = 1.7
"""Pixels of Gaussian blur at that size. A focused camera gives about 1; at 2 a drawing's lines merge."""

DIMMEST = 55
"""The level, of 255, that a card's brightest parts must reach to stand clear of a camera's noise."""

BURNT_OUT = 246
"""The level, in every colour, at which a reflection has wiped out the print."""

MOST_GLARE = 0.03
"""The share of a card that a reflection may wipe out."""


class Flaw(StrEnum):
    TINY = "too small"
    DARK = "too dark"
    GLARE = "glare"
    BLURRED = "blurred"

    @property
    def remedy(self) -> str:
        return {
            Flaw.TINY: "Lower the camera, or bring the card nearer to it.",
            Flaw.DARK: "Turn on more light.",
            Flaw.GLARE: "Move the card out of the reflection.",
            Flaw.BLURRED: "Keep the table still, and check the camera’s focus.",
        }[self]


def flaw_of(card: Picture) -> Flaw | None:
    if min(card.shape[:2]) < FEWEST_PIXELS:
        return Flaw.TINY
    small = shrink(card, JUDGED_AT)
    if np.percentile(small.max(axis=2), 98) < DIMMEST:
        return Flaw.DARK
    if glare(small) > MOST_GLARE:
        return Flaw.GLARE
    return Flaw.BLURRED if blur(small) > MOST_BLUR else None


def blur(card: Picture) -> float:
    """The width in pixels of the card's sharpest edges, whatever their contrast or number.

    Blurring a step of width w by a further b lowers its slope by w / hypot(w, b), which gives w.
    """
    further = 2.0
    grey = cv2.cvtColor(card, cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = (
        cv2.magnitude(cv2.Sobel(each, cv2.CV_32F, 1, 0), cv2.Sobel(each, cv2.CV_32F, 0, 1))
        for each in (grey, cv2.GaussianBlur(grey, (0, 0), further))
    )
    ratio = float(np.percentile(fine, 99.5) / max(float(np.percentile(coarse, 99.5)), 1e-3))
    return float(further / np.sqrt(max(ratio**2 - 1, 1e-3)))


def glare(card: Picture) -> float:
    """The share of the card under a reflection: burnt out and fading softly, as white paint does not."""
    whiteness = card.min(axis=2)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))
    burnt = cv2.morphologyEx((whiteness >= BURNT_OUT).astype(np.uint8), cv2.MORPH_OPEN, disc)
    count, patches = cv2.connectedComponents(burnt)
    darkest_near = cv2.erode(whiteness, np.ones((5, 5), np.uint8))
    wiped = 0
    for number in range(1, count):
        patch = (patches == number).astype(np.uint8)
        halo = cv2.dilate(patch, disc) > patch
        # Round a reflection even the ink is pale.
        if not halo.any() or np.percentile(darkest_near[halo], 25) > 150:
            wiped += int(patch.sum())
    return wiped / int(whiteness.size)
