import cv2
import numpy as np
import pytest

from companion.vision_process.card_shapes import card_shapes
from tests.companion.vision_process.cameras import table_with


def test_a_card_is_found_even_when_it_is_burnt_white_and_a_lamp_is_not():
    table = table_with("palace")
    burnt = np.where(table.max(axis=2, keepdims=True) != table[0, 0].max(), 255, table).astype(np.uint8)
    for picture in (table, burnt):
        (shape,) = card_shapes(picture)
        assert np.mean(shape, axis=0) == pytest.approx((0.25, 0.5), abs=0.01)
    assert card_shapes(cv2.ellipse(table_with(), (400, 200), (40, 25), 0, 0, 360, (255,) * 3, -1)) == ()


def test_the_squares_of_a_checked_cloth_are_not_cards():
    rows, columns = np.indices((360, 640)) // 13 % 2
    colours = np.array([(225, 228, 232), (140, 140, 215), (60, 55, 190)], np.uint8)
    assert card_shapes(colours[rows + columns]) == ()
