"""Arms and visits on the Camera view, from views made by hand."""

import math

import pytest

from tests.journeys.steps import sit_down
from vision.view import Arm, TableView, Visit

BOTTOM, LEFT, TOP, CORNER = (0.5, 1.0), (0.0, 0.5), (0.5, 0.0), (0.0, 1.0)
MIDDLE = (0.5, 0.5)


def open_camera_view(app):
    from kivy.graphics.texture import Texture

    app.shell.open("camera")
    page = app.shell.screen
    page.picture.vision = None
    page.picture.texture = Texture.create(size=(16, 9))
    page.picture.texture.blit_buffer(bytes((255, 255, 255)) * 16 * 9)
    app.settle()
    return page


def see(app, seconds=0.1, **view):
    app.shell.vision.view = TableView(at=100.0, **view)
    app.wait(seconds)


def colour_at(app, page, place):
    x, y = page.picture.spot(place)
    picture = app.screenshot()
    return picture.getpixel((x, picture.height - y))


@pytest.fixture
def app(start):
    app = start()
    sit_down(app, "cinderella", ("Ann", "Bo", "Ben", "Di"))
    return app


def test_an_arm_is_drawn_from_its_seat_to_its_tip_and_goes_with_it(app):
    page = open_camera_view(app)
    on_the_sleeve = (0.5, 0.75)
    bare = colour_at(app, page, on_the_sleeve)
    arms = (
        Arm(1, BOTTOM, MIDDLE),
        Arm(2, LEFT, (0.2, 0.3)),
        Arm(3, CORNER, (0.2, 0.8)),
        Arm(4, None, (0.8, 0.2)),
    )
    see(app, arms=arms)
    assert [mark.letter for mark in page.arm_marks.arms.values()] == ["A", "2", "?", "?"]
    red, green, _ = colour_at(app, page, on_the_sleeve)
    assert red > green + 40

    see(app, 1.0, arms=(Arm(1, BOTTOM, (0.7, 0.4)),))
    [mark] = page.arm_marks.arms.values()
    assert math.dist(mark.center, page.picture.spot((0.7, 0.4))) < 1
    see(app)
    assert not mark.parent and colour_at(app, page, on_the_sleeve) == bare


def test_a_visit_fades_once_and_a_restarted_camera_may_use_its_id_again(app):
    page = open_camera_view(app)
    visits = Visit(1, 1, 90, 91, TOP, (0.3, 0.3)), Visit(2, 1, 99, 100, BOTTOM, MIDDLE)
    see(app, visits=visits)
    [mark] = page.arm_marks.visits.values()
    assert (mark.letter, mark.place) == ("A", MIDDLE) and mark.opacity > 0.9
    app.wait(2)
    assert mark.parent and 0 < mark.opacity < 0.7
    app.wait(1.5)
    assert not mark.parent and not page.arm_marks.visits
    see(app, visits=visits, run=1)
    assert len(page.arm_marks.visits) == 1


def test_with_no_game_an_arm_is_nobodys(start):
    app = start()
    page = open_camera_view(app)
    see(app, arms=(Arm(1, BOTTOM, MIDDLE),))
    [mark] = page.arm_marks.arms.values()
    assert mark.letter == "" and mark.sleeve == pytest.approx(page.picture.area[3] / 2)
