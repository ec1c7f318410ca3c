import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from companion.cli.installed import GAMES
from companion.data.match import Match
from companion.data.store import NewerStore, NotSaved, PlayMode, Store, backups
from companion.games.cinderella.rules.model import Lay
from companion.rules.moves import Header
from tests.companion.data.disks import full_disk

HEADER = Header("cinderella", ("Ann", "Bo", "Cy", "Di"))


def with_one_move(home):
    store = Store(GAMES.rules, home.database)
    match = Match.begin(store, HEADER, PlayMode("cinderella"))
    match.play(Lay(0, "palace"))
    return store, match


def test_a_full_disk_refuses_the_move_and_recovers_when_there_is_room(home):
    _, match = with_one_move(home)
    heard = []
    match.listeners.append(heard.append)
    with full_disk():
        for _ in range(2):
            with pytest.raises(NotSaved, match="not saved: the disk is full"):
                match.play(Lay(1, "coach"))
    assert not heard and match.state.scores == (17, 0, 0, 0)
    match.play(Lay(1, "coach"))
    assert Match(Store(GAMES.rules, home.database), 1).state.scores == (17, 5, 0, 0)


@pytest.mark.parametrize("killed", [False, True])
def test_the_game_opens_whole_on_a_full_disk(home, tmp_path, killed):
    store, _ = with_one_move(home)
    if not killed:
        store.close()
    copy = (
        shutil.copytree(home.root, tmp_path / "copy", ignore=shutil.ignore_patterns("*-shm"))
        / home.database.name
    )
    with full_disk():
        match = Match(Store(GAMES.rules, copy), 1)
    match.play(Lay(1, "coach"))
    assert Match(Store(GAMES.rules, copy), 1).state.scores == (17, 5, 0, 0)


READ_ONLY = """
import os, sys
import urllib.parse  # Python 3.13 loads it late, when this user may not read it.
from pathlib import Path
from companion.cli.installed import GAMES
from companion.data.match import Match
from companion.games.cinderella.rules.model import Lay
from companion.data.store import NotSaved, Store

path = Path(sys.argv[1])
Store(GAMES.rules).close()
if os.geteuid() == 0:  # Root may write anywhere.
    for each in (path.parent, *path.parent.iterdir()):
        os.chown(each, 65534, 65534)
    os.seteuid(65534)
path.chmod(0o444), path.parent.chmod(0o555)
match = Match(Store(GAMES.rules, path), 1)
try:
    match.play(Lay(1, "coach"))
except NotSaved as error:
    print(error)
path.chmod(0o644), path.parent.chmod(0o755)
match.play(Lay(2, "clock"))
print(Match(Store(GAMES.rules, path), 1).state.scores)
"""


def test_a_read_only_disk_refuses_the_move_and_recovers(home):
    with_one_move(home)[0].close()
    with tempfile.TemporaryDirectory() as folder:
        path = shutil.copy(home.database, folder)
        done = subprocess.run([sys.executable, "-c", READ_ONLY, path], capture_output=True, text=True)
    assert "read-only" in done.stdout and done.stdout.endswith("(17, 0, 10, 0)\n"), done.stderr


def test_a_newer_database_is_refused_and_left_untouched(home, companion):
    with_one_move(home)[0].close()
    with closing(sqlite3.connect(home.database)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = home.database.read_bytes()
    with pytest.raises(NewerStore, match="newer Companion"):
        Store(GAMES.rules, home.database)
    assert "newer Companion" in companion("games").stderr
    assert home.database.read_bytes() == before


def test_only_a_few_backups_are_kept(home):
    with_one_move(home)
    for _ in range(backups.KEPT + 2):
        backups.back_up(home)
    assert sorted(path.name for path in home.backups.iterdir()) == [
        f"games-00000{n}.sqlite" for n in range(3, 8)
    ]


def test_a_database_of_format_1_opens_whole(home):
    """The fixture is what the first release wrote. It must never be edited."""
    home.root.mkdir()
    with closing(sqlite3.connect(home.database)) as connection:
        connection.executescript((Path(__file__).parent / "format-1.sql").read_text())
    store = Store(GAMES.rules, home.database)
    corrected, misfitz = Match(store, 1), Match(store, 2)
    assert (corrected.state.names, corrected.state.totals) == (("Zoë", "Bo", "Cy"), (2, 15, 10))
    assert [move.aside for move in corrected.playthrough.moves] == [False, True, False, False, False]
    assert (misfitz.state.counters, misfitz.play_mode.real_counters) == ((7, 10), False)
    misfitz.redo()
    assert misfitz.state.counters == (6, 10) and store.recall("current") == 2
