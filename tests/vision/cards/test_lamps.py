"""A lamp's colour is forgiven, and a card's own is not."""

import cv2
import numpy as np
import pytest

from assets import ASSETS
from tests.vision.cards.made import INK, PAPER, SIZE, cloth, filmed, lay, pips
from vision.cards import Recogniser
from vision.cards.faces import LearntFace

WHITE, ORANGE, CANDLE, SKY = (1, 1, 1), (0.25, 0.6, 1), (0.13, 0.5, 1), (1, 0.5, 0.22)
"""Blue, green and red."""


def ours(name):
    picture = cv2.imread(str(ASSETS / "packs/cinderella" / f"{name}.png"))
    return cv2.resize(picture, SIZE, interpolation=cv2.INTER_AREA)


def is_sure(taught, laid, lamp=WHITE, taught_under=WHITE):
    recogniser = Recogniser([LearntFace.learn("card", (taught * taught_under).astype(np.uint8))])
    table = cloth("wood", 300, 300)
    lay(table, laid.astype(np.uint8), (150, 150), 25)
    [card] = recogniser.read(filmed(table * lamp), card_size=180)
    return card.sure


@pytest.mark.parametrize("lamp", [ORANGE, CANDLE, SKY], ids=["orange", "candle", "sky"])
@pytest.mark.parametrize("name", ["palace", "blue-birds", "back"])
def test_a_card_is_sure_under_a_strongly_coloured_lamp(name, lamp):
    assert is_sure(ours(name), ours(name), lamp)


def test_a_card_taught_by_candlelight_is_sure_by_day():
    assert is_sure(ours("palace"), ours("palace"), taught_under=CANDLE)


def test_other_inks_are_noticed_under_an_orange_lamp():
    assert not is_sure(ours("ball-dress"), ours("ball-dress")[..., ::-1], ORANGE)


@pytest.mark.parametrize("stock", [(0.3, 1, 0.3), (1, 0.3, 1)], ids=["green", "magenta"])
def test_paper_of_a_colour_that_no_lamp_has_is_another_card(stock):
    assert not is_sure(ours("palace"), ours("palace") * stock)


def test_black_print_on_orange_paper_may_be_another_card():
    assert not is_sure(pips(6, INK), pips(6, INK) * ORANGE)


def test_black_print_is_sure_under_an_orange_lamp_that_colours_the_table_too():
    assert is_sure(pips(6, INK), pips(6, INK), ORANGE)


def test_a_picture_that_is_orange_where_its_paper_is_not_is_another_card():
    face = ours("palace")
    inked = np.clip(np.abs(face - np.float32(PAPER)).max(axis=2, keepdims=True) / 40, 0, 1)
    assert not is_sure(face, face * (1 - inked + inked * (0.05, 0.4, 1)))
