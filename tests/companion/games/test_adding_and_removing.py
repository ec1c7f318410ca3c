"""A game is one folder and one entry in the list of games."""

import re
import shutil
import subprocess
import sys

import pytest

from companion.cli.installed import GAMES
from companion.play.game import Games
from tests.companion.games.snap.game import SNAP
from tests.journeys.steps import new_game
from tests.places import ROOT

PLAY_EVERY_GAME = """
from companion.cli.installed import GAMES
from tests.journeys.driver import App
from tests.journeys.steps import new_game

app = App(GAMES.home())
for game in GAMES:
    app.shell.go_home()
    app.settle()
    new_game(app, game.rules.title, ["Ann", "Bo", "Cy"])
    for label in ("Menu", "End the game now", "End it"):
        app.tap(label)
    print(game.rules.name, app.screen)
app.close()
"""


def test_a_fourth_game_is_played_by_touch_and_outlasts_a_restart(start, home):
    games = Games(*GAMES, SNAP)
    app = start(games=games)
    new_game(app, "Snap", ["Ann", "Bo"])
    for name in ("Bo", "Ann", "Bo"):
        app.tap(f"Snap for {name}")
    app = start(games=games)
    app.tap("Snap for Bo")
    assert (app.screen, app.match.state.scores) == ("WinnerScreen", (1, 3))
    assert [(each.title, each.winners) for each in app.shell.store.history()] == [("Snap", (1,))]


@pytest.mark.parametrize("gone", GAMES.rules)
def test_the_others_are_played_when_a_games_folder_and_entry_are_removed(gone, tmp_path):
    copy = shutil.copytree(ROOT / "companion", tmp_path / "companion")
    shutil.rmtree(copy / "games" / gone)
    listing = copy / "cli" / "installed.py"
    listing.write_text(re.sub(rf"from .*{gone}.*\n|{gone.upper()},?", "", listing.read_text()))
    done = subprocess.run(
        [sys.executable, "-c", PLAY_EVERY_GAME], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.splitlines() == [f"{name} WinnerScreen" for name in GAMES.rules if name != gone], (
        done.stderr
    )


def test_a_command_with_no_window_does_not_load_kivy():
    probe = "import sys, companion.cli.commands; sys.exit('kivy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
