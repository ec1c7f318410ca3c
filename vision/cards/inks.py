"""Whether a card's inks are a face's, in hue and in depth.

Spot by spot, a thin line has too little colour to tell from noise. So each ink is summed over the whole
card, against the paper beside it and in proportion to its own darkness. The lamp then cancels out.
"""

from typing import NamedTuple

import cv2
import numpy as np

from vision.cards.colours import HUE_WINDOW, INNER, OPPONENTS, freedom_from_clash, spot_weights
from vision.cards.flat import COLUMNS, ROWS, Array

HUES = np.exp(2j * np.pi * np.arange(4) / 4)
"""Inks are sorted by these doubled angles, as the paper beside an ink has just the opposite hue."""
MAIN_INK = 0.25
"""The share of a face's colour that one hue must have. Less may be the fringe of another."""
CAMERAS_DIFFER = np.radians(24)
"""The turn of hue that cameras, lamps and fading commonly give."""
SOFTENING = 1.2
"""Of the paper's brightness. Added before logarithms, or the colour that an ink lacks would set its hue."""
BLACK = 0.12
"""Colour over darkness: what black ink takes on from a lamp, in any hue."""
OTHER_HUE = 0.25
"""Some 15 degrees more, for a vivid ink. Green is some 25 more from blue."""
OTHER_DEPTH = 0.06
"""Shapes that are hatched in one and empty in the other miss by more, and blur and wear by less."""


class InkMiss(NamedTuple):
    """How far a card's inks are from a face's, in hue and in depth. Both are 0 for the same inks."""

    hue: float
    """From 0 to 1, for the worst of the main inks: the sine of its undue turn, less if the ink is dull."""
    depth: float
    """1 less the correlation of light and dark, at the scale of a filled shape rather than of a line."""

    @property
    def is_slight(self) -> bool:
        return self.hue < OTHER_HUE and self.depth < OTHER_DEPTH


def ink_miss(taught: Array, seen: Array, agreement: Array, clash: Array) -> InkMiss:
    """Judged where the print agrees, so that what lies on the card has no say."""
    paper = spot_weights(agreement * (taught.mean(axis=2) / 255) ** 4)
    (face_depth, face), (card_depth, card) = (_against_paper(each, paper) for each in (taught, seen))
    weights = (agreement * freedom_from_clash(clash))[INNER > 0]
    colour = np.abs(face) ** 2
    inks = weights * np.maximum((HUES[:, None] * face**2).real / (colour + 1e-9), 0)
    strengths, shared = inks @ colour + 1e-9, inks @ (face.conj() * card)
    vividness = np.maximum(
        np.sqrt(strengths / (inks @ face_depth**2 + 1e-6)),
        np.abs(shared) / np.sqrt(strengths * (inks @ card_depth**2 + 1e-6)),
    )
    turns = np.clip(np.abs(np.angle(shared)) - CAMERAS_DIFFER, 0, np.pi / 2)
    hue = np.clip(vividness - BLACK, 0, 1) * np.sin(turns) * (strengths > MAIN_INK * (weights @ colour))
    # Each neighbourhood has its own contrast, for glare.
    products = np.column_stack([face_depth**2, card_depth**2, face_depth * card_depth]) * weights[:, None]
    nearby = cv2.blur(products.reshape(ROWS - 2, COLUMNS - 2, 3), (HUE_WINDOW, HUE_WINDOW))
    spread = np.sqrt(np.abs(nearby[..., 0] * nearby[..., 1])).sum() + 1e-9
    return InkMiss(float(hue.max()), 1 - float(nearby[..., 2].sum() / spread))


def _against_paper(colours: Array, paper: Array) -> tuple[Array, Array]:
    """Each inner spot's lightness and hue, against those round it. `paper` weighs the palest spots."""
    light = paper @ colours.reshape(-1, 3) + 5
    levels = np.log(colours[1:-1, 1:-1] / light + SOFTENING)
    detail = (levels - cv2.blur(levels, (HUE_WINDOW, HUE_WINDOW), borderType=cv2.BORDER_REPLICATE)).reshape(
        -1, 3
    )
    return detail.mean(axis=1), detail @ OPPONENTS
