import wave

import cv2
import numpy as np
import pytest
from PIL import Image

from assets import ASSETS
from companion.cli.installed import GAMES
from companion.packs import open_pack
from companion.rules.game import Cue
from vision.cards import Recogniser


@pytest.mark.parametrize("game", GAMES.catalogue.printable)
def test_our_pack_has_one_opaque_card_shaped_picture_for_each_face_and_the_back(game):
    description = GAMES.catalogue[game]
    paths = list((ASSETS / "packs" / game).glob("*.png"))
    assert {path.stem for path in paths} == set(description.ids)
    for path in paths:
        with Image.open(path) as picture:
            assert picture.size == ((880, 570) if description.landscape else (570, 880))
            assert not picture.has_transparency_data


def test_every_cinderella_face_is_known_with_either_half_covered(home, face_cache):
    pack = open_pack("cinderella", home)
    recogniser = Recogniser.learn(pack.faces, face_cache)
    faces = [face.id for face in pack.description.faces]
    small = {
        face: cv2.resize(cv2.imread(str(pack.picture(face))), (117, 180), interpolation=cv2.INTER_AREA)
        for face in faces
    }
    for left, top, right in zip(faces, faces[1:] + faces[:1], faces[2:] + faces[:2], strict=True):
        table = np.full((240, 300, 3), (70, 110, 150), np.uint8)
        for face, x, y in ((left, 30, 36), (right, 146, 32), (top, 88, 26)):
            table[y : y + 180, x : x + 117] = small[face]
        cards = recogniser.read(cv2.GaussianBlur(table, (0, 0), 0.7), card_size=180)
        assert sorted(card.face for card in cards if card.sure) == sorted([left, top, right])


@pytest.mark.parametrize("name", [*Cue, "question", "undo", "refused"])
def test_a_sound_is_short_and_neither_clips_nor_clicks(name):
    with wave.open(str(ASSETS / "sounds" / f"{name}.wav")) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
        assert len(samples) / file.getframerate() < 3
    assert 0.2 < np.abs(samples).max() < 0.9
    assert np.abs(samples[[0, -1]]).max() < 0.001
