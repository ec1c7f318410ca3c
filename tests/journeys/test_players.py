"""The same family, evening after evening."""

import csv
import shutil
from contextlib import closing

import pytest

from companion.cli.installed import GAMES
from companion.data.backup import save_backup
from companion.data.match import Match
from companion.data.store import PlayMode, Store
from companion.games.cinderella.rules.model import Lay
from companion.rules.moves import End, Header
from tests.companion.data.folders import second_release, traces
from tests.companion.device.fake_stick import FakeStick


def finished(store, names, winner=0):
    Match.begin(store, Header("cinderella", names), PlayMode("cinderella")).play(Lay(winner, "palace"), End())


@pytest.fixture
def app(start):
    app = start()
    finished(app.shell.store, ("Annie", "Bo", "Cy"))
    finished(app.shell.store, ("Ann", "Bo", "Cy"))
    finished(app.shell.store, ("Ann", "Bo", "Cy"), winner=1)
    return app


def taps(app, *labels):
    for label in labels:
        app.tap(label)
        app.until(lambda: not app.shell.jobs)


@pytest.mark.parametrize("game", ["Cinderella", "Fairy Legend Misfitz"])
def test_the_last_table_starts_either_game_in_four_taps(app, game):
    taps(app, "New game", game, "Start", "Play")
    assert (app.shell.screen, app.match.state.names) == (app.shell.controller.table, ("Ann", "Bo", "Cy"))


def test_a_picture_is_picked_and_shows_at_the_table(app):
    taps(app, "New game", "Cinderella", "Bo", "Picture", "Lucifer", "Start", "Play")
    assert [column.picture and column.picture.stem for column in app.shell.screen.columns] == [
        None,
        "lucifer",
        None,
    ]


def test_two_spellings_are_merged_and_then_renamed_in_every_game(app, start, companion):
    taps(app, "History", "Players", "Annie", "Merge", "Ann", "Merge")
    assert app.shows("won 2 of 3")
    app.tap("Rename")
    app.type("a")
    app.until(lambda: not app.shell.jobs)
    assert not traces(app.home.root, "Annie")
    app = start()
    assert [entry.names[0] for entry in app.shell.store.history()] == ["Anna"] * 3
    assert not app.shell.store.damage and '"Anna"' in companion("export", 1).stdout


def test_players_who_have_met_cannot_be_merged(app):
    before = app.shell.store.history()
    taps(app, "History", "Players", "Bo", "Merge", "Annie", "Merge")
    assert app.shows("played against each other") and app.shell.store.history() == before


def test_a_removed_player_leaves_the_lists_but_not_their_games(app):
    taps(app, "History", "Players", "Cy", "Remove", "Remove")
    assert "Cy" not in app.words()
    taps(app, "Back", "New game", "Cinderella")
    assert "Cy" not in app.words() and all("Cy" in entry.names for entry in app.shell.store.history())


def test_a_deleted_game_leaves_the_tally_and_is_no_damage_nor_brought_back(app, start, companion, tmp_path):
    (tmp_path / "stick").mkdir()
    assert companion("backup", tmp_path / "stick").returncode == 0
    app.tap("History")
    assert app.shows("Wins tonight, in 3 games: Ann 1, Bo 1, Annie 1")
    taps(app, "Game 3", "Delete", "Cancel", "Delete", "Delete it")
    assert app.shows("in 2 games: Ann 1, Annie 1") and app.shows("History: 2 games")
    app.close()
    assert companion("restore", tmp_path / "stick").returncode == 0
    app = start()
    assert (app.shell.dialogs, [entry.id for entry in app.shell.store.history()]) == ([], [2, 1])
    assert (app.shell.store.record_of("Bo")[0].wins, companion("export", 3).stderr) == (
        0,
        "Game 3 has been deleted.\n",
    )


def test_a_deleted_game_takes_its_only_player_out_of_every_file(app):
    assert traces(app.home.root, "Annie")
    taps(app, "History", "Game 1", "Delete")
    assert app.shows("It is erased") and app.shows("are kept")
    taps(app, "Delete it")
    assert app.screen == "HistoryPage" and not app.shell.dialogs and not traces(app.home.root, "Annie")


def test_a_name_that_is_corrected_in_one_game_is_erased(app):
    taps(app, "History", "Game 1", "Rename a player", "Annie")
    app.type("s")
    app.until(lambda: not app.shell.jobs)
    assert app.shows("Annies") and not traces(app.home.root, "Annie\\b")


def test_the_first_start_after_an_upgrade_erases_what_was_only_hidden(start, home, tmp_path):
    old, _, _ = second_release(tmp_path / "old")
    shutil.copytree(old.root, home.root, dirs_exist_ok=True)
    app = start()
    app.until(lambda: not app.shell.jobs)
    assert app.match.state.names == ("Ann", "Di", "Cyril") and not app.shell.dialogs
    assert not traces(home.root, "Forgetme", "Cyrus")


def test_a_restore_asks_whether_two_players_of_one_name_are_one(app, tmp_path, monkeypatch):
    (usb := FakeStick(tmp_path, monkeypatch)).plug_in()
    with closing(Store(GAMES.rules, (other := GAMES.home(tmp_path / "other")).database)) as store:
        finished(store, ("Ann", "Bo", "Di"))
    save_backup(other, usb.root)
    taps(app, "Settings", "USB stick", "Restore a backup", "OK")
    for _ in range(2):
        taps(app, "The same person" if app.shows("one Ann, or two") else "Two people")
    assert not app.shell.dialogs and app.shell.store.entry(4).names == ("Ann", "Bo 2", "Di")
    assert app.shell.store.games_of("Ann") == [2, 3, 4]


def test_some_games_or_all_are_saved_in_one_sheet(app, tmp_path, monkeypatch):
    def games_in(path):
        with path.open(encoding="utf-8-sig") as file:
            return [row["Game"] for row in csv.DictReader(file)]

    usb = FakeStick(tmp_path, monkeypatch)
    taps(app, "History", "Export", "Game 3", "Game 2", "Game 1", "Game 2", "Save 2 games", "On a USB stick")
    assert app.shows("Plug in a USB stick")
    usb.plug_in(slowly=True)
    app.until("Companion/scores-1.csv")
    taps(app, "OK", "Export", "Save every game", "On this computer")
    assert games_in(usb.root / "Companion/scores-1.csv") == list("111333")
    assert games_in(app.home.root / "sheets/scores-1.csv") == list("111222333")
