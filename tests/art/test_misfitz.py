from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from assets import ASSETS
from companion.games.misfitz.cards import CARDS

FOLDER = ASSETS / "packs" / "misfitz"
NECK, WAIST = 55, 125
CUTS = {"head": [(-1, NECK)], "body": [(0, NECK), (-1, WAIST)], "legs": [(0, WAIST)]}


@pytest.fixture(scope="module")
def pictures():
    return {face.id: Image.open(FOLDER / f"{face.id}.png").convert("L") for face in CARDS.faces}


def test_the_pack_is_72_landscape_faces_and_a_back(pictures):
    assert len(pictures) == 72
    assert {file.stem for file in FOLDER.glob("*.png")} == {*pictures, "back"}
    assert {picture.size for picture in pictures.values()} == {(880, 570)}


def test_every_neck_and_waist_crosses_its_cut_at_the_same_place(pictures):
    astray = [
        (face, row, x)
        for face, picture in pictures.items()
        for row, half in CUTS[face.rsplit("-", 1)[1]]
        for x in (440 - half, 440 + half)
        if np.asarray(picture)[row, x - 3 : x + 3].min() > 60
    ]
    assert astray == []


def test_no_face_is_another_in_a_new_colour(pictures):
    def outlines(picture):
        small = np.asarray(picture.resize((88, 57), Image.Resampling.BOX), float)
        return np.hypot(*np.gradient(small))[3:-3, 3:-3].ravel()

    likeness = np.corrcoef([outlines(picture) for picture in pictures.values()])
    assert max(likeness[pair] for pair in combinations(range(72), 2)) < 0.7
