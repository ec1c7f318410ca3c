"""Finds things shaped like cards, of any pack or none, and even when they are burnt out."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.facts import Picture, Quad
from vision.outlines import find_cards
from vision.outlines.quads import as_quad, grown, sides

SHAPE = (1.2, 2.2)
"""A card's length over its width. The squares and stripes of a checked cloth lie outside this."""
LENGTH = (0.035, 0.4)
"""Table widths. Anything shorter is too small to read, and anything longer is a mat."""
WHITE = 250
"""Grey levels, in all three colours, of a card so burnt out that it shows no print."""
RIM = 0.08
"""Card widths inside and outside its edge at which a shape is compared with the cloth."""
FULL_CORNERS = 0.5
"""How well its corners must stand out, beside its sides. Those of a lamp's round reflection hardly do."""


def card_shapes(table: Picture) -> tuple[Quad, ...]:
    """In fractions of the picture, which shows the table from straight above."""
    height, width = table.shape[:2]

    def card_shaped(quad: Quad) -> bool:
        short, long = sorted(sides(quad))
        fits = SHAPE[0] * short <= long <= SHAPE[1] * short and LENGTH[0] <= long / width <= LENGTH[1]
        return fits and _has_corners(table, quad)

    found = [*filter(card_shaped, find_cards(table, 1))] or [*filter(card_shaped, _white_rectangles(table))]
    return tuple(as_quad(np.array(quad) / (width, height)) for quad in found)


def _white_rectangles(table: Picture) -> list[Quad]:
    white = cv2.inRange(table, np.full(3, WHITE), np.full(3, 255))
    contours = cv2.findContours(white, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [as_quad(np.asarray(cv2.boxPoints(cv2.minAreaRect(each)), np.float32)) for each in contours]


def _has_corners(table: Picture, quad: Quad) -> bool:
    corners, rim = np.array(quad, np.float32), RIM * min(sides(quad))

    def colours(margin: float) -> NDArray[np.int16]:
        """At the four corners, and then in the middle of each side."""
        ring = grown(corners, margin)
        places = np.vstack([ring, (ring + np.roll(ring, 1, axis=0)) / 2])
        return np.array(
            [cv2.getRectSubPix(table, (1, 1), (float(x), float(y)))[0, 0] for x, y in places], np.int16
        )

    contrast = np.abs(colours(-rim) - colours(rim)).max(axis=1)
    return bool(np.median(contrast[:4]) > FULL_CORNERS * np.median(contrast[4:]))
