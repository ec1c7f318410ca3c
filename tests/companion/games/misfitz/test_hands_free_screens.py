from contextlib import closing

import msgspec

from companion.cli.installed import GAMES
from companion.data.store import PlayMode
from companion.demo.demo import Demo
from tests.journeys.steps import NAMES, sit_down, to_misfitz_options


def test_with_a_camera_and_up_to_six_players_nobody_is_told_to_press(start):
    demo = Demo(GAMES["misfitz"].players, GAMES.home(), speed=None)
    try:
        app = start(demo.open_camera)
        sit_down(app, "misfitz", NAMES[:7])
        to_misfitz_options(app, NAMES[:7])
        assert app.shows("With more than 6 players, press to pass")
        app.tap("Start")
        assert not app.match.play_mode.hands_free
        to_misfitz_options(app, NAMES[:6])
        assert app.shows("Press for each pass, so that the counters come out right. Or mark the pool")
        app.shell.vision.set_table(demo.table)
        to_misfitz_options(app, NAMES[:6])
        assert app.shows("Nobody need press")
        for label in ("Start", "Play", "Pass", "Undo"):
            app.tap(label)
        assert app.match.can_redo and not app.shows("Press to pass")
        app = start()
    finally:
        demo.close()
    assert app.match.play_mode.hands_free and app.shows("Press to pass until the camera is back")


def test_with_the_app_as_the_bank_it_asks_for_presses_unless_players_choose_otherwise_under_more(start):
    with closing(Demo(GAMES["misfitz"].players, GAMES.home(), speed=None)) as demo:
        app = start(demo.open_camera)
        app.shell.vision.set_table(demo.table)
        sit_down(app, "misfitz")
        to_misfitz_options(app)
        app.tap("The app is the bank")
        assert app.shows("Press for each pass, so that the counters come out right.")
        app.tap("Start")
        assert not app.match.play_mode.hands_free
        to_misfitz_options(app)
        for label in ("More", "No: just play", "Back"):
            app.tap(label)
        assert app.shows("the counters may be a little out")
        app.tap("Start")
        assert app.match.play_mode.hands_free


def test_with_no_camera_new_game_says_to_press(start):
    app = start()
    sit_down(app, "misfitz")
    to_misfitz_options(app)
    assert app.shows("With no camera, press to pass")
    app.tap("For little ones")
    assert app.shows("Nobody ever passes")
    app.tap("Start")
    assert not app.match.play_mode.hands_free


def test_a_game_that_was_stored_earlier_is_not_hands_free():
    stored = '{"pack": "misfitz", "press_to_pass": true, "real_counters": true}'
    assert not msgspec.json.decode(stored, type=PlayMode).hands_free
