"""The same family, evening after evening."""

import pytest

from companion.match import Match
from companion.rules.cinderella.model import Lay
from companion.rules.moves import End, Header
from companion.store import PlayMode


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
