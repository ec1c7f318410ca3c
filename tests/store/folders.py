"""Data folders as a pulled plug leaves them, with the games that each should hold."""

import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

from companion.home import Home
from companion.match import Match
from companion.packs.adding_pictures import keep_pictures
from companion.packs.changes import create_pack
from companion.record import read_record, record_text
from companion.rules.cinderella.model import Lay
from companion.rules.moves import End, Header
from companion.settings import Settings, save_settings
from companion.store import PlayMode, Store
from companion.store.backups import back_up
from companion.store.opening import open_games
from companion.table_set_up import TableSetUp, save_table
from tests.store.disks import flip
from tests.strange_pack import paint

EXAMPLES = Path(__file__).parents[1] / "rules" / "examples"
RELEASE = Path(__file__).with_name("release-22e09ae.zip")
"""Written by that release, killed in its third game, with what it exported and listed. Never edit it."""
CORNERS = (0.1, 0.1), (0.9, 0.12), (0.92, 0.9), (0.08, 0.88)


def released(home):
    """Its `games.sqlite` is one empty page: all three games are in the log. Returns their records."""
    with zipfile.ZipFile(RELEASE) as archive:
        for name in archive.namelist():
            if name.startswith("home/"):
                path = home.root / name.removeprefix("home/")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(archive.read(name))
        return {game: archive.read(f"game-{game}.jsonl").decode() for game in (1, 2, 3)}


def evening(home, examples=("misfitz-first-trick",)):
    """Finished games, and a last one whose moves are only in the log. Returns their records."""
    live = Home(home.root.with_name(f"{home.root.name}-live"))
    save_settings(live.settings, Settings().but("sound", volume=40))
    save_table(live, TableSetUp(done=True, corners=CORNERS))
    teach(live, "Granny", "palace", "coach", "clock")
    with closing(Store(live.database)) as store:
        first = begin(store, "Zoë", "Bo", "[b]Cy", "O'Di")
        first.correct(1, 2, [Lay(3, "coach")])
        first.rename(1, "Bob")
        first.play(End())
        back_up(live)
        for name in examples:
            course = read_record(EXAMPLES / f"{name}.jsonl").replay()
            match = Match.begin(store, course.header, PlayMode(course.header.game))
            for move in course.moves if course.state.over else (*course.moves, End()):
                match.play(move)
            back_up(live)
        store.remember("habits", {"press_to_pass": False})
        last = begin(store, "Ann", "Bo", "Cy")
        last.keep_notes({"padding": list(range(1200))})
        last.undo()
        last.play(Lay(2, "glass-slipper"))
        shutil.copytree(live.root, home.root, dirs_exist_ok=True)
    return records(live)


def begin(store, *names):
    match = Match.begin(store, Header("cinderella", names), PlayMode("granny"))
    for seat, face in enumerate(("palace", "coach", "clock")):
        match.play(Lay(seat, face))
    return match


def teach(home, label, *faces):
    pack = create_pack(label, "cinderella", home)
    return keep_pictures(pack, [(face, paint(f"{label} {face} {home.root.name}")) for face in faces])


def records(home):
    with closing(open_games(home)) as store:
        return {entry.id: record_text(Match(store, entry.id).course) for entry in store.history()}


def change(home, statement):
    with closing(sqlite3.connect(home.database)) as database, database:
        database.execute(statement)


def tear(home):
    """SQLite refuses the file, and the first game's moves are no longer in it."""
    change(home, "DELETE FROM edits WHERE game_id = 1")
    change(home, "VACUUM")
    flip(home.database, 0)
    return home.database.read_bytes()


def contents(folder):
    """But for the index of SQLite's log, which any reader rebuilds."""
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.endswith("-shm"))
    return {path: path.read_bytes() for path in files}
