import logging
import random
import sqlite3
from contextlib import closing

from tests.companion.data.disks import full_disk
from tests.journeys.killed import kill_and_compare
from tests.journeys.steps import lay, sit_down


def test_killed_at_a_random_moment_it_resumes_with_every_move_that_it_had_shown(home):
    chance, before = random.Random(1), 0
    for _ in range(3):
        (shown, last_shown), (stored, same_place) = kill_and_compare(home, chance)
        assert before < shown <= stored <= shown + 1 and last_shown == same_place
        before = stored


def test_a_full_disk_says_that_the_move_was_not_saved_and_recovers(start):
    app = start()
    sit_down(app, "cinderella")
    with full_disk():
        lay(app, "Ann", "Palace")
    assert app.shows("That was not saved") and app.match.state.scores == (0, 0, 0, 0)
    assert app.sounds == ["refused"]
    app.tap("OK")
    lay(app, "Ann", "Palace")
    assert start().match.state.scores == (17, 0, 0, 0)


def test_data_from_a_newer_version_is_refused_and_untouched(start, home):
    sit_down(app := start(), "cinderella")
    app.close()
    with closing(sqlite3.connect(home.database)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = home.database.read_bytes()
    app = start()
    assert app.shows("newer Companion") and not app.shows("New game")
    app.close()
    assert home.database.read_bytes() == before


def test_a_bug_in_a_screen_has_a_way_back_to_the_game(start, caplog):
    from companion.ui.launch import tick_safely

    app = start()
    sit_down(app, "cinderella")
    lay(app, "Bo", "Coach")
    app.shell.screen.tick = lambda now: 1 / 0
    with caplog.at_level(logging.ERROR):
        tick_safely(app.shell, app.errors)
    app.errors.last_bug = None
    app.settle()
    assert (
        app.screen == "ErrorScreen" and not app.shows("ZeroDivision") and "ZeroDivisionError" in caplog.text
    )
    app.tap("Back to the game")
    assert app.shows("Bo lays Coach")
