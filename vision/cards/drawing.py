"""Draws the outlines and names of recognised cards on a picture."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from assets import ASSETS
from vision.facts import Card, Picture

SURE, UNSURE, INK = "#2fd06b", "#ffb020", "#1c1814"
FONT = ASSETS / "fonts" / "GentiumBookPlus-Bold.ttf"


def with_outlines(picture: Picture, cards: Sequence[Card]) -> Image.Image:
    """Each card outlined and named, with a question mark if it is not sure."""
    image = Image.fromarray(picture[..., ::-1])
    pen = ImageDraw.Draw(image)
    for card in cards:
        width = max(2, round(math.dist(card.corners[0], card.corners[2]) / 80))
        pen.line([*card.corners, *card.corners[:2]], SURE if card.sure else UNSURE, width, joint="curve")
    for card in cards:
        (left, top), _, (right, bottom), _ = card.corners
        pen.text(
            ((left + right) / 2, (top + bottom) / 2),
            card.face if card.sure else f"{card.face}?",
            SURE if card.sure else UNSURE,
            ImageFont.truetype(FONT, max(12, round(math.hypot(right - left, bottom - top) / 12))),
            anchor="mm",
            stroke_width=2,
            stroke_fill=INK,
        )
    return image
