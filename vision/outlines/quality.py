"""Whether a straightened card is good enough to learn from."""

from enum import StrEnum

import cv2
import numpy as np

from vision.facts import Picture
from vision.pictures import shrink

FEWEST_PIXELS = 60
"""Across the short side. The Pi camera gives about 110, and a 720p webcam over a whole table just 60."""

JUDGED_AT_PIXELS = 190
"""Pixels along the card, as the Pi camera sees it in play: finer faults than that do no harm."""

MOST_BLUR = 1.6
"""Pixels of Gaussian blur at that size. A focused camera gives about 1; at 2 a drawing's lines merge."""

DIMMEST = 55
"""The level, of 255, that a card's brightest parts must reach to stand clear of a camera's noise."""

BURNT_OUT = 246, 230, 212
"""Levels, in every colour, at which a reflection may have wiped out the print."""

MOST_VEIL = 60
"""Levels by which a card's blackest ink may be paler than that of the cards beside it."""

PALEST_INK = 122
"""The level up to which a card's darkest colour may simply be a pale print."""

MOST_GLARE = 0.03
"""The share of a card that a reflection may wipe out."""


class Flaw(StrEnum):
    """A reason why a card's picture is too poor to learn from."""

    TINY = "too small"
    DARK = "too dark"
    GLARE = "glare"
    BLURRED = "blurred"

    @property
    def remedy(self) -> str:
        return {
            Flaw.TINY: "Lower the camera, or bring the card nearer to it.",
            Flaw.DARK: "Turn on more light.",
            Flaw.GLARE: "Move the card well away from the reflection.",
            Flaw.BLURRED: "Keep the table still, and check the camera’s focus.",
        }[self]


def flaw_of(card: Picture, usual_black: float | None = None) -> Flaw | None:
    """`usual_black` is the `blackest` of other cards in the same light, which shows up a broad sheen."""
    if min(card.shape[:2]) < FEWEST_PIXELS:
        return Flaw.TINY
    small = shrink(card, JUDGED_AT_PIXELS)
    if np.percentile(small.max(axis=2), 98) < DIMMEST:
        return Flaw.DARK
    veiled = usual_black is not None and darkest_ink(small) > max(usual_black + MOST_VEIL, PALEST_INK)
    if veiled or glare(small) > MOST_GLARE:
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
    return max(_wiped_out(whiteness, level) for level in BURNT_OUT) / int(whiteness.size)


def darkest_ink(card: Picture) -> float:
    """The level of the darkest ink, in whichever part of the drawing that is palest."""
    whiteness = (card if card.shape[0] > card.shape[1] else np.rot90(card)).min(axis=2)
    height, width = np.array(whiteness.shape) // 10
    # The outer tenth is left out, as the table may show there.
    parts = [
        whiteness[y * height : (y + 4) * height, x * width : (x + 6) * width]
        for y in (1, 3, 5)
        for x in (1, 3)
    ]
    return max((float(np.percentile(part, 2)) for part in parts if part.size and part.std() > 8), default=0.0)


def pale_in_same_places(one: Picture, other: Picture) -> bool:
    """Whether two looks at a card are pale in the same places, however it was turned."""
    first, second = (
        cv2.resize(each.min(axis=2), (8, 8), interpolation=cv2.INTER_AREA) for each in (one, other)
    )
    return any(np.abs(first.astype(int) - np.rot90(second, turn)).max() < 35 for turn in range(4))


def _wiped_out(whiteness: Picture, level: int) -> int:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))
    burnt = cv2.morphologyEx((whiteness >= level).astype(np.uint8), cv2.MORPH_OPEN, disc)
    count, patches = cv2.connectedComponents(burnt)
    darkest_near = cv2.erode(whiteness, np.ones((5, 5), np.uint8))
    wiped = 0
    for number in range(1, count):
        patch = (patches == number).astype(np.uint8)
        near, further = (cv2.dilate(patch, disc, iterations=times) for times in (1, 3))
        if not (further > near).any():
            return int(patch.sum()) if level == BURNT_OUT[0] else 0
        # Round a reflection even the ink is pale, and the paleness fades away.
        pale_ink = np.percentile(darkest_near[near > patch], 20) > level - 85
        fades = 8 < level - np.median(whiteness[further > near]) < 80
        wiped += int(patch.sum()) if pale_ink and fades else 0
    return wiped
