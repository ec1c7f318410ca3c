"""Data folders as a pulled plug leaves them, with the games that each should hold."""

import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from companion.cli.installed import GAMES
from companion.data.match import Match
from companion.data.record import read_record, record_text
from companion.data.settings import Settings, save_settings
from companion.data.store import PlayMode, Store
from companion.data.store.backups import back_up
from companion.data.store.opening import open_games
from companion.data.table_set_up import TableSetUp, save_table
from companion.games.cinderella.rules.model import Lay
from companion.packs.adding_pictures import keep_pictures
from companion.packs.changes import create_pack
from companion.packs.changes import store as store_pack
from companion.packs.description import BACK, Edition
from companion.packs.manifest import PictureEntry
from companion.packs.picture_files import file_name
from companion.packs.teaching import new_set_ids
from companion.rules.moves import End, Header
from tests.companion.data.disks import flip
from tests.places import EXAMPLES
from tests.strange_pack import paint

RELEASE = Path(__file__).with_name("release-22e09ae.zip")
"""Written by that release, killed in its third game, with what it exported and listed. Never edit it."""
SECOND_RELEASE = Path(__file__).with_name("release-2c74940.zip")
"""Written by that release, with the record of each game as it exported them. Never edit it.

Its `stick` was backed up in the middle of game 2, after a rename in that game. In its `home` since then:
a move of game 2 was undone and replaced, Cyrus became Cyril in every game, Forgetme's game 3 was deleted,
Di was removed, and the pack Attic gained the set Soot and lost the set Chip.
"""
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


def second_release(folder):
    """Returns its data folder, its stick, and the records."""
    with zipfile.ZipFile(SECOND_RELEASE) as archive:
        archive.extractall(folder)
    games = {game: (folder / f"game-{game}.jsonl").read_text(encoding="utf-8") for game in (1, 2, 4)}
    return GAMES.home(folder / "home"), folder / "stick", games


def evening(home, examples=("misfitz-first-trick",)):
    """Finished games, and a last one whose moves are only in the log. Returns their records."""
    live = GAMES.home(home.root.with_name(f"{home.root.name}-live"))
    save_settings(live.settings, Settings().updated("sound", volume=40))
    save_table(live, TableSetUp(done=True, corners=CORNERS))
    teach(live, "Granny", "palace", "coach", "clock")
    with closing(Store(GAMES.rules, live.database)) as store:
        first = begin(store, "Zoë", "Bo", "[b]Cy", "O'Di")
        first.correct(1, 2, [Lay(3, "coach")])
        first.rename(1, "Bob")
        first.play(End())
        back_up(live)
        for name in examples:
            playthrough = read_record(EXAMPLES / f"{name}.jsonl", GAMES.rules).replay()
            match = Match.begin(store, playthrough.header, PlayMode(playthrough.header.game))
            for move in playthrough.moves if playthrough.state.over else (*playthrough.moves, End()):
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


def pack_of_sets(home, label):
    """Every such pack has the same back."""
    pack = create_pack(label, "families", home, edition=Edition(size=4))
    return keep_pictures(pack, [(BACK, paint("back"))])


def add_set(pack, name):
    """Its picture is only its name, as nothing here looks at one. Returns the pack, and the set's id."""
    sets = pack.description.sets
    new, content = next(new_set_ids(sets)), f"A picture of {name}".encode()
    manifest = pack.with_groups([*sets, new]).manifest
    pictures = *manifest.pictures, PictureEntry(new, file := file_name(new, content))
    manifest = replace(manifest, pictures=pictures, names=manifest.names | {new: name})
    return store_pack(pack.folder, pack.shelf, manifest, {file: content}), new


def traces(folder, *words):
    """The files under a folder that have any of these words in them or in their names, in any case."""
    wanted = re.compile("|".join(words).encode() or b"(?!)", re.IGNORECASE)
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if wanted.search(bytes(path.relative_to(folder)) + path.read_bytes())]


def records(home):
    with closing(open_games(home)) as store:
        return {entry.id: record_text(Match(store, entry.id).playthrough) for entry in store.history()}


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
