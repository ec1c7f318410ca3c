import cv2
import numpy as np
import pytest

from vision.layout import Layout
from vision.watching.plane import Plane

PICTURE = np.zeros((720, 1280, 3), np.uint8)


@pytest.mark.parametrize(
    ("focal", "turn"),
    [(985, (0, 0, 0)), (985, (-0.5, 0, 0)), (600, (-0.4, 0.3, 0.1))],
    ids=["overhead", "tilted usual lens", "twice tilted wide lens"],
)
def test_the_corners_of_a_90_by_60_table_give_its_aspect(focal, turn):
    lens = np.array([[focal, 0, 640], [0, focal, 360], [0, 0, 1.0]])
    table = np.array([(-45, -30, 0), (45, -30, 0), (45, 30, 0), (-45, 30, 0)], float)
    seen = cv2.projectPoints(table, np.array(turn, float), np.array([0, 0, 110.0]), lens, None)[0]
    corners = tuple(map(tuple, seen.reshape(4, 2) / (1280, 720)))
    assert Plane.marked(Layout(corners), PICTURE).aspect == pytest.approx(1.5, rel=0.001)


def test_an_unmarked_table_is_the_picture_itself_with_no_resampling():
    flat = Plane.marked(Layout(), PICTURE).at_scale_of(PICTURE)
    patch = flat.patch(PICTURE, (-20, 100, 300, 900))
    assert patch.box == (0, 100, 300, 720)
    assert np.shares_memory(patch.picture, PICTURE)
