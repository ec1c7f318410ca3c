"""What is learnt from one picture of a card."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.features import Features, find_features
from vision.cards.flat import HEIGHT, WIDTH, Array, Pose, outline
from vision.facts import Picture, Quad

LESSONS = ((90, 200), (170, 300))
"""A card's length in pixels, and the most features kept at it: as play shows it, and as a close photo does."""


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """A face, turned upright if it was wider than tall."""

    name: str
    aspect: float
    """The picture's width over its height, before turning."""
    flat: Array
    features: Features
    """In card lengths from the card's centre."""

    @classmethod
    def learn(cls, name: str, picture: Picture) -> "Face":
        aspect = picture.shape[1] / picture.shape[0]
        upright = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE) if aspect > 1 else picture
        rows, columns = upright.shape[:2]
        lessons = [find_features(upright, size / rows, most) for size, most in LESSONS]
        centre = complex(columns - 1, rows - 1) / 2
        features = Features(
            np.concatenate([(lesson.places - centre) / rows for lesson in lessons]).astype(np.complex64),
            np.concatenate([lesson.arrows / rows for lesson in lessons]).astype(np.complex64),
            np.concatenate([lesson.descriptors for lesson in lessons]),
        )
        return cls(name, aspect, cv2.resize(upright, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA), features)

    @property
    def breadth(self) -> float:
        """The short side, in card lengths."""
        return min(self.aspect, 1 / self.aspect)

    @property
    def to_lengths(self) -> Pose:
        """From the flat card's pixels to card lengths from its centre."""
        across, down = self.breadth / WIDTH, 1 / HEIGHT
        return np.array(
            [[across, 0, -across * (WIDTH - 1) / 2], [0, down, -down * (HEIGHT - 1) / 2], [0, 0, 1]]
        )

    def corners(self, pose: Pose) -> Quad:
        """The corners in the order of the picture that was taught."""
        a, b, c, d = ((x, y) for x, y in outline(pose).tolist())
        return (b, c, d, a) if self.aspect > 1 else (a, b, c, d)

    def pose(self, corners: Quad) -> Pose:
        upright = np.roll(np.array(corners, np.float32), int(self.aspect > 1), axis=0)
        return cv2.getPerspectiveTransform(outline(np.eye(3)), upright)
