"""Damaged files and a dead card, by touch."""

import shutil

import pytest

from companion.cli.installed import GAMES
from tests.companion.data.disks import full_disk
from tests.companion.data.folders import CORNERS, change, evening, records, released, tear
from tests.companion.device.fake_stick import FakeStick


def answer(app, label):
    app.tap(label)
    app.until(lambda: not app.shell.jobs)


@pytest.mark.parametrize(
    ("make", "kind", "seed"),
    [(evening, "database", 3), (evening, "log", 5), (evening, "picture", 1), (released, "log", 1)],
)
def test_a_few_cases_of_the_soak(tmp_path, make, kind, seed):
    from tests.journeys.damaged import trial

    games = make(source := GAMES.home(tmp_path / "source"))
    assert trial(source, games, seed, tmp_path, kind)[0] == kind


def test_a_damaged_file_is_recovered_with_its_unfinished_game(start, home):
    games = evening(home)
    tear(home)
    assert start().shows("The file of games is damaged")
    # The plug may be pulled before anybody answers.
    app = start()
    with full_disk():
        answer(app, "Recover the games")
    assert app.shows("could not be recovered")
    app.tap("OK")
    answer(app, "Recover the games")
    assert app.shows("3 games recovered") and app.shows("Nothing was lost") and app.match.id == 3
    assert not start().shell.dialogs and records(home) == games


def test_starting_afresh_says_where_the_old_games_are(start, home):
    evening(home)
    tear(home)
    answer(app := start(), "Start afresh")
    assert app.shows("set-aside-1") and not start().shell.dialogs and records(home) == {}


@pytest.mark.parametrize("checked_at_the_start", [True, False])
def test_one_unreadable_game_is_marked_in_history_and_mended(start, home, monkeypatch, checked_at_the_start):
    if not checked_at_the_start:
        monkeypatch.setattr("companion.data.store.games.CHECKED_GAMES", 0)
    games = evening(home)
    change(home, "UPDATE edits SET moves = 'junk' WHERE game_id = 1 AND number = 2")
    change(home, "UPDATE memory SET value = '{'")
    app = start()
    for label in ("Not now", "History") if checked_at_the_start else ("History", "Game 1", "Not now", "Back"):
        app.tap(label)
    assert app.shows("Only 2 of its 4 moves") and app.shows("Won by")
    app.tap("Game 1")
    assert app.screen == "SheetPage" and app.shows("Game 1 is damaged. Only 2 of its 4 moves")
    answer(app, "Mend")
    assert app.shows("Nothing was lost") and records(home) == games


def test_one_tap_backs_up_and_a_fresh_install_restores(start, home, tmp_path, monkeypatch):
    games, usb = evening(home), FakeStick(tmp_path, monkeypatch)
    usb.plug_in()
    app = start()
    app.shell.open("stick")
    app.settle()
    answer(app, "Restore a backup")
    assert app.shows("There is no backup") and app.shell.controller
    app.tap("OK")
    answer(app, "Back up everything")
    assert app.shows("Everything is backed up")
    app.close()
    shutil.rmtree(home.root)

    app = start()
    for label in ("Settings", "USB stick"):
        app.tap(label)
    answer(app, "Restore a backup")
    assert app.shows("Restored 3 games, 1 pack") and app.shell.vision.table.corners == CORNERS
    app.tap("OK")
    assert app.shows("Ann, Bo and Cy") and records(home) == games


def test_a_long_list_of_losses_is_all_shown(start):
    from companion.ui.waiting import tell
    from tests.journeys.looks import blemishes

    game = "(Fairy Legend Misfitz, 2026-12-25, Ann, Bo, Cy and Di): Only 2 of its 30 moves can be read."
    app, lines = start(), [f"Game {number} {game}" for number in range(1, 10)]
    tell(app.shell, "9 games recovered", lines)
    app.settle()
    shown = []
    while app.shell.dialogs:
        assert not list(blemishes(app))
        shown += app.shell.dialogs[-1].detail.splitlines()
        app.tap("More" if "More" in app.words() else "OK")
    assert shown == lines
