"""Shortlists the faces that a flat card resembles, by comparing thumbnails."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from vision.cards.comparing import FacePattern
from vision.cards.faces import LearntFace
from vision.cards.flat import SPOT, Array, shrunk

MOST_PREPARED = 150
"""Faces kept ready for comparing, at some 300 kB each: two packs' worth."""
SAME_SHAPE = 0.12
"""The difference in breadth, in card lengths, within which two faces could be the same card."""


class Gallery:
    """All the learnt faces, by number, with their thumbnails and the patterns that were last used."""

    def __init__(self, faces: Sequence[LearntFace]) -> None:
        self.faces = faces
        self.pattern = lru_cache(MOST_PREPARED)(lambda number: FacePattern(faces[number]))
        self._breadths = np.array([face.breadth for face in faces])
        self._thumbnails = np.array([_thumbnail(face.flat).ravel() for face in faces])

    def resembling(
        self, flat: Array, breadth: float | None = None, shown: Array | None = None
    ) -> list[tuple[int, bool, float]]:
        """The dozen likeliest faces: a number, whether it is upside down, and a correlation."""
        thumbnail = _thumbnail(flat) if shown is None else _thumbnail(flat) * shown[..., None]
        upright, turned = (
            self._thumbnails @ thumbnail.ravel(),
            self._thumbnails @ thumbnail[::-1, ::-1].ravel(),
        )
        scores = np.maximum(upright, turned)
        if breadth is not None:
            scores -= 2 * (np.abs(self._breadths - breadth) > SAME_SHAPE)
        best = np.argsort(-scores)[:12].tolist()
        return [(at, bool(turned[at] > upright[at]), float(scores[at])) for at in best if scores[at] > -1]


def _thumbnail(flat: Array) -> Array:
    small = shrunk(flat, SPOT).astype(np.float32)
    detail = small - cv2.blur(small, (5, 5))
    energy = cv2.blur((detail * detail).sum(axis=2), (5, 5))
    detail /= np.sqrt(energy + 0.3 * energy.mean() + 1)[..., None]
    detail[[0, -1]] = detail[:, [0, -1]] = 0
    thumbnail: Array = detail / (np.linalg.norm(detail) + 1e-6)
    return thumbnail
