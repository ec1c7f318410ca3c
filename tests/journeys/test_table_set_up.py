import pytest

from companion.data.table_set_up import TableSetUp, default_seats, load_table
from companion.demo.scene import SLANTED, Light, Setting
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import card, fan
from companion.packs import open_pack
from tests.journeys.set_up_steps import drag_corners
from tests.journeys.steps import sit_down


@pytest.fixture
def table(home):
    setting = Setting(size=(1536, 864), card_length=230, corners=SLANTED)
    with SimulatedTable(open_pack("cinderella", home).faces, setting=setting, speed=1) as table:
        table.wait(0.5)
        yield table


def picture_of(app):
    picture = app.shell.screen.step.picture
    app.until(lambda: picture.preview)
    return picture


def test_a_first_start_sets_up_a_slanted_table_and_the_game_follows_it(start, table, home):
    app = start(table.open_camera, first_start=True)
    app.until("Drag each ring")
    drag_corners(app, SLANTED)
    app.tap("Next")

    app.until("Lay any card")
    table.light = Light(gain=0.1)
    table.wait(0.5)
    app.until("Too dark")
    table.light = Light()
    table.lay(0, card("prince", 0.5, 0.5, 35))
    app.until("That reads well")
    assert app.shows("Prince")
    app.until("Locked")
    app.tap("Next")

    picture = picture_of(app)
    app.drag(picture.spot((0, 0.5)), picture.spot((0.1, 1)))
    app.tap("Next")

    picture = picture_of(app)
    app.drag(picture.spot((0.8, 0.4)), picture.spot((0.6, 0.2)))
    app.tap("Next")

    for led, seat in enumerate([2, 0, None, 1, 3]):
        assert app.leds == [float(each == led) for each in range(6)]
        app.tap("Not at a seat" if seat is None else picture_of(app).seats[seat])
    assert (app.shows("Every seat has its light"), app.leds) == (True, [0] * 6)
    app.tap("Finish")
    assert (app.screen, app.shows("The table is ready")) == ("HomeScreen", True)

    kept, notice = load_table(home)
    near = {"abs": 0.01}
    assert (kept.done, notice, kept.leds) == (True, None, (1, 3, 0, 4, 2))
    assert list(kept.corners) == [pytest.approx(corner, **near) for corner in SLANTED]
    assert (kept.seats(4)[1], kept.seats(3)) == (pytest.approx((0.1, 1), **near), default_seats(3))
    assert [*kept.pool[0], *kept.pool[2]] == pytest.approx([0.6, 0.2, 0.8, 0.4], **near)
    assert kept.aspect == pytest.approx(16 / 9, rel=0.04)
    assert kept.card_sizes == {"cinderella": pytest.approx(table.card_size, rel=0.04)}

    # This set lies nearer Ann's usual seat than Bo's, but Bo now sits at the corner.
    sit_down(app, "cinderella", press_to_pass=True)
    app.shell.open("camera")
    app.until("1 card")
    table.lay(0, fan("palace", 0.24, 0.78))
    app.until(lambda: app.match.playthrough.moves)
    assert [(move.seat, move.set) for move in app.match.playthrough.moves] == [(1, "palace")]
    app.until("Palace ×3")

    table.corners = tuple((x - 0.015, y - 0.035) for x, y in SLANTED)
    table.wait(1)
    app.until("The camera has moved")
    app.tap("Set up")
    assert list(picture_of(app).corners) == [pytest.approx(corner, **near) for corner in table.corners]
    app.tap("Next")
    app.tap("Close")
    app.until("4 cards")
    assert not app.shell.vision.view.camera_moved
    assert len(app.match.playthrough.moves) == 1


def test_the_set_up_can_be_skipped_and_twisted_corners_cannot_be_made(start, table, home):
    app = start(table.open_camera, first_start=True)
    app.until("Drag each ring")
    picture = picture_of(app)
    app.drag(picture.spot((0, 0)), picture.spot((0.9, 0.9)))
    assert picture.corners[0] == (0, 0)
    app.tap("Skip")
    app.wait(1)
    assert (app.screen, load_table(home)[0].done) == ("HomeScreen", True)
    assert load_table(home)[0].corners == TableSetUp().corners


def test_the_pool_is_marked_on_the_camera_view_which_says_why_it_is_dark(start, home):
    app = start()
    app.shell.open("camera")
    app.until("turned off in the settings file")
    app.tap("Mark the pool")
    picture = app.shell.screen.picture
    app.drag(picture.spot((0.4, 0.4)), picture.spot((0.6, 0.7)))
    app.tap("Done")
    assert load_table(home)[0].pool[2] == pytest.approx((0.6, 0.7), abs=0.01)
    app.tap("Mark the pool")
    app.tap("No pool")
    app.tap("Done")
    assert load_table(home)[0].pool is None
