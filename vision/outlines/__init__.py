"""Finds and straightens cards whose faces have not been taught yet, and checks that they are fit to learn."""

from vision.outlines.finding import find_cards
from vision.outlines.quads import straighten
from vision.outlines.single import crop_to_card

__all__ = ["crop_to_card", "find_cards", "straighten"]
