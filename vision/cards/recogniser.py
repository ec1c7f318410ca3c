"""The one-shot recogniser: features vote for poses, and the print itself decides."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.cards.cache import learn_faces
from vision.cards.faces import Face
from vision.cards.features import find_features
from vision.cards.fitting import is_card_shaped
from vision.cards.flat import Scene
from vision.cards.gallery import Gallery
from vision.cards.index import Index
from vision.cards.search import Search
from vision.cards.sightings import Sighting
from vision.cards.verdict import judge
from vision.errors import VisionError
from vision.facts import Box, Card, Picture

WORKING_LENGTH = 90
WORKING_AREA = 750_000


class Recogniser:
    def __init__(self, faces: Sequence[Face]) -> None:
        if not faces:
            raise VisionError("There are no faces to learn.")
        self.names = tuple(dict.fromkeys(face.name for face in faces))
        self._gallery = Gallery(faces)
        self._index = Index(faces)

    @classmethod
    def learn(cls, faces: Mapping[str, Sequence[Path]], cache: Path | None = None) -> "Recogniser":
        return cls(learn_faces(faces, cache))

    def read(
        self,
        picture: Picture,
        region: Box | None = None,
        card_size: float | None = None,
        known: Sequence[Card] = (),
    ) -> list[Card]:
        rows, columns = picture.shape[:2]
        left, top, right, bottom = region = _within(picture, region or (0, 0, columns, rows), 0)
        if min(right - left, bottom - top) < 8:
            return []
        lengths = (card_size / 1.4, card_size * 1.4) if card_size else (40, 2.0 * max(rows, columns))
        scene = Scene(picture, _within(picture, region, lengths[1]))
        search = self.last = Search(scene, self._gallery, self._index, lengths)
        area = (right - left) * (bottom - top)
        scale = WORKING_LENGTH / card_size if card_size else min(1, math.sqrt(WORKING_AREA / area))
        features = find_features(picture[top:bottom, left:right], scale, 5000)
        search.follow(replace(features, places=features.places + complex(left, top)), 6 if card_size else 60)
        search.settle()
        cards = []
        for sighting in search.sightings:
            sure = judge(sighting, sighting.shown(search.sightings))
            if any(
                card.face == sighting.face.name
                and np.abs(np.subtract(card.corners, sighting.face.corners(sighting.pose))).max() < 8
                for card in known
            ):
                continue
            if sure is not None:
                cards.append(Card(sighting.face.name, sure, sighting.face.corners(sighting.pose)))
        return cards

    def still_there(self, picture: Picture, card: Card) -> Card | None:
        x, y, w, h = cv2.boundingRect(np.array(card.corners, np.float32))
        search = Search(
            Scene(picture, _within(picture, (x, y, x + w, y + h), 20)), self._gallery, self._index, (0, 1e9)
        )
        for number, face in enumerate(self._gallery.faces):
            if face.name == card.face and (s := search.sight(number, face.pose(card.corners))):
                if s.comparison.agreement.sum() > 0.25 * s.comparison.detail.sum():
                    return replace(card, corners=face.corners(s.pose))
        return None


def _within(picture: Picture, box: Box, margin: float) -> Box:
    rows, columns = picture.shape[:2]
    left, top, right, bottom = box
    return (
        max(0, int(left - margin)),
        max(0, int(top - margin)),
        min(columns, int(right + margin)),
        min(rows, int(bottom + margin)),
    )
