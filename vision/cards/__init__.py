"""Names the cards in a picture, having learnt each face from one picture of it."""

from vision.cards.folders import faces_in
from vision.cards.recogniser import Recogniser

__all__ = ["Recogniser", "faces_in"]
