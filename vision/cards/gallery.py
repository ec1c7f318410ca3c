"""All the faces, and which of them a flat card resembles at a glance."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from vision.cards.comparing import Pattern
from vision.cards.faces import LearntFace
from vision.cards.flat import SPOT, Array, shrunk

READY = 150
"""Faces kept ready for comparing, at some 300 kB each: two packs' worth."""
SAME_SHAPE = 0.12
"""The difference in breadth, in card lengths, within which two faces could be the same card."""


class Gallery:
    def __init__(self, faces: Sequence[LearntFace]) -> None:
        self.faces = faces
        self.pattern = lru_cache(READY)(lambda number: Pattern(faces[number]))
        self._breadths = np.array([face.breadth for face in faces])
        self._glances = np.array([_glance(face.flat).ravel() for face in faces])

    def resembling(
        self, flat: Array, breadth: float | None = None, shown: Array | None = None
    ) -> list[tuple[int, bool, float]]:
        """The dozen likeliest faces: a number, whether it is upside down, and a correlation."""
        glance = _glance(flat) if shown is None else _glance(flat) * shown[..., None]
        upright, turned = self._glances @ glance.ravel(), self._glances @ glance[::-1, ::-1].ravel()
        scores = np.maximum(upright, turned)
        if breadth is not None:
            scores -= 2 * (np.abs(self._breadths - breadth) > SAME_SHAPE)
        best = np.argsort(-scores)[:12].tolist()
        return [(at, bool(turned[at] > upright[at]), float(scores[at])) for at in best if scores[at] > -1]


def _glance(flat: Array) -> Array:
    small = shrunk(flat, SPOT).astype(np.float32)
    detail = small - cv2.blur(small, (5, 5))
    energy = cv2.blur((detail * detail).sum(axis=2), (5, 5))
    detail /= np.sqrt(energy + 0.3 * energy.mean() + 1)[..., None]
    detail[[0, -1]] = detail[:, [0, -1]] = 0
    glance: Array = detail / (np.linalg.norm(detail) + 1e-6)
    return glance
