import pickle
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.demo.camera import FIRST_LOOK, TableCamera
from companion.demo.scene import SLANTED, Light, Setting
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import card, counters, fan, mug
from companion.errors import CompanionError
from companion.packs import open_pack
from hardware.camera import CameraError
from hardware.file_camera import FileCamera
from tests.films import film_table

SMALL = Setting(size=(1152, 648), noise=0)


@pytest.fixture
def faces(home):
    return open_pack("cinderella", home).faces


@pytest.fixture
def table(faces):
    with SimulatedTable(faces, setting=SMALL) as table:
        yield table


def changed(before, after):
    """The left, top, right and bottom of what differs, as fractions of the picture."""
    rows, columns = np.nonzero(cv2.absdiff(before, after).max(axis=2) > 45)
    high, wide = before.shape[:2]
    return columns.min() / wide, rows.min() / high, (columns.max() + 1) / wide, (rows.max() + 1) / high


def test_a_card_lies_where_it_was_put_at_its_true_size(table):
    bare = table.picture()
    table.show(card("palace", 0.25, 0.5))
    expected = 0.25 - 58.5 / 2304, 0.5 - 90 / 1296, 0.25 + 58.5 / 2304, 0.5 + 90 / 1296
    assert changed(bare, table.picture()) == pytest.approx(expected, abs=0.004)


def test_a_slanted_camera_sees_the_tables_corner_at_the_corner_that_it_was_given(faces):
    table = SimulatedTable(faces, setting=replace(SMALL, corners=SLANTED))
    bare = table.picture()
    table.show([replace(counters(1, 0, 0)[0], x=0, y=0)])
    left, top, right, bottom = changed(bare, table.picture())
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(SLANTED[0], abs=0.004)


@pytest.mark.parametrize(("seat", "side", "edge"), [(0, 3, 1), (1, 0, 0), (2, 1, 0), (3, 2, 1)])
def test_an_arm_comes_from_its_own_seats_edge_alone(table, seat, side, edge):
    bare = table.picture()
    table.wave(seat, 0.5, 0.5, seconds=1, rest=0)
    _, scene = list(table.scenes())[10]
    box = changed(bare, table.painter.frame(0, scene).full())
    assert box[side] == edge
    assert all(0.2 < box[other] < 0.8 for other in range(4) if other != side)


def test_repainting_only_what_changed_gives_the_picture_that_a_fresh_table_would(table, faces):
    table.show(fan("palace", 0.5, 0.5) + counters(9, 0.52, 0.6) + mug(0.2, 0.2))
    table.picture()
    table.take(1, table.lying[1:2])
    table.lay(2, card("clock", 0.53, 0.45, 30))
    fresh = SimulatedTable(faces, setting=SMALL)
    fresh.show(table.lying)
    assert cv2.absdiff(table.picture(), fresh.picture()).max() <= 8


def test_sweeping_takes_the_cards_and_leaves_the_rest(table):
    table.show(fan("palace", 0.5, 0.9) + fan("clock", 0.1, 0.5) + mug(0.2, 0.2))
    table.sweep()
    assert list(table.lying) == mug(0.2, 0.2)


def test_the_light_can_be_turned_down(table):
    lit = table.picture().mean()
    table.light = Light(gain=0.25)
    assert table.picture().mean() == pytest.approx(lit / 4, abs=1)


def test_a_face_with_no_picture_is_named(table):
    table.show(card("joker", 0.5, 0.5))
    with pytest.raises(CompanionError, match="'joker'"):
        table.picture()


def test_the_camera_shows_what_is_added_after_it_has_opened(table):
    camera = pickle.loads(pickle.dumps(table.open_camera))()
    bare = camera.read().small
    table.lay(0, card("palace", 0.25, 0.5))
    frames = []
    while not table.shown:
        frames.append(camera.read())
    assert [frame.at for frame in frames[:3]] == [0.1, 0.2, 0.3]
    assert changed(bare, frames[-1].small)[::2] == pytest.approx((0.225, 0.275), abs=0.004)


def test_a_camera_opened_again_goes_on_after_the_gesture_that_it_was_filming(table):
    table.lay(0, card("palace", 0.25, 0.5))
    camera = table.open_camera()
    last = [camera.read() for _ in range(FIRST_LOOK + 3)][-1]
    first = table.open_camera().read()
    assert first.at > last.at
    assert np.array_equal(first.full(), table.picture())


def test_at_double_speed_a_frame_takes_half_as_long(table):
    slept = []
    reel = table.open_camera.args[0]
    camera = TableCamera(reel, table.painter, 2.0, clock=lambda: sum(slept), sleep=slept.append)
    for _ in range(20):
        camera.read()
    assert sum(slept) == pytest.approx(1.0)


def test_a_table_that_is_put_away_is_a_camera_fault(table):
    camera = table.open_camera()
    table.close()
    with pytest.raises(CameraError, match="put away"):
        camera.read()


def test_a_film_plays_back_through_the_file_camera(table, tmp_path):
    table.show(card("palace", 0.5, 0.5), rest=0.5)
    film_table(table, tmp_path / "film.mp4")
    frames = list(iter(FileCamera(tmp_path / "film.mp4").read, None))
    assert len(frames) == 5
    assert cv2.absdiff(frames[-1].full(), table.picture()).mean() < 5
