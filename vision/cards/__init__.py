"""Names the cards in a picture, having learnt each face from one picture of it.

The modules here share these words:

- A *face* is a design that has been taught, and a *card* is a piece of paper in the picture.
- A *flat* card is one that has been warped upright to a fixed small size. Its *pose* is that warp.
- A *spot* is a small square of a flat card. Cards are compared with faces spot by spot.
- *Print* is the fine detail of a flat card. It *agrees* where the card has the face's, and *clashes* where
  only one of them has it. A face's *own* print is that which repeats nowhere else on it.
- A *mark* is a SIFT feature of the picture, and a *sighting* is one face fitted at one pose.
"""

from vision.cards.folders import faces_in
from vision.cards.recogniser import Recogniser

__all__ = ["Recogniser", "faces_in"]
