"""Cards that nobody has taught yet: where they lie, how they look straightened, and how good that look is."""

from vision.outlines.finding import find_cards
from vision.outlines.quads import straighten
from vision.outlines.single import crop_to_card

__all__ = ["crop_to_card", "find_cards", "straighten"]
