"""Damages a data folder at random, starts the real app on it, and checks what the players are told."""

import re
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

from companion.cli.installed import GAMES
from companion.data.backup import restore_backup, save_backup
from companion.data.match import Match
from companion.data.record import record_text
from companion.data.settings import load_settings
from companion.data.store import Store
from companion.data.store.backups import backups
from companion.data.store.opening import open_games
from companion.packs import list_packs
from companion.packs.finding import unreadable_packs
from companion.rules.moves import Adjust
from tests.journeys.driver import App
from vision.cards import Recogniser

KINDS = {
    "database": "games.sqlite",
    "log": "games.sqlite-wal",
    "log's index": "games.sqlite-shm",
    "ledger": "games.ledger",
    "backup": "backups/games-*",
    "manifest": "packs/*/pack.json",
    "picture": "packs/*/*.jpg",
    "settings": "settings.toml",
    "table": "table.json",
    "cache": "cache/faces/*",
    "stick": "stick/Companion/backups/**/games*",
}
WEIGHTS = {"database": 6, "log": 4, "stick": 2}
"""More of the trials go where the games are."""
ANSWERS = "No newer Companion was here: recover the games", "Recover the games", "Mend", "More", "OK"
SECTOR = 512


def complete(home):
    """Add the kinds of file that playing alone does not make."""
    Recogniser.learn(list_packs(home)[-1].faces, home.cache)
    (home.root / "stick").mkdir()
    save_backup(home, home.root / "stick")


def spoil(path, chance):
    data = bytearray(path.read_bytes())
    # Much of a database is empty, and a little of each file is its header.
    places = [at for at, byte in enumerate(data) if byte] or [0]
    at = chance.choice(places[:100] if chance.random() < 0.15 else places)
    harm = chance.choice(("flip", "flip", "flip", "cut", "drop", "blank", "remove"))
    if harm == "remove" or not data:
        path.unlink()
        return f"{path.name} removed"
    if harm == "flip":
        data[at] ^= 1 << chance.randrange(8)
    elif harm == "cut":
        del data[at:]
    elif harm == "drop":
        del data[at : at + chance.choice((1, 7, SECTOR, 4096))]
    else:
        sector = slice(at - at % SECTOR, at - at % SECTOR + SECTOR)
        data[sector] = bytes(len(data[sector]))
    path.write_bytes(data)
    return f"{path.name}: {harm} at {at}"


def trial(source, games, seed, folder, kind=None):
    """Returns the kind of file, and "whole", "recovered" or "named". Anything else fails an assertion."""
    chance, home = Random(seed), GAMES.home(Path(shutil.copytree(source.root, folder / f"trial-{seed}")))
    present = [each for each, pattern in KINDS.items() if any(home.root.glob(pattern))]
    kind = kind or chance.choices(present, [WEIGHTS.get(each, 1) for each in present])[0]
    harms = [spoil(chance.choice(sorted(home.root.glob(KINDS[kind]))), chance)]
    if kind in ("database", "log") and chance.random() < 0.3:
        harms.append(spoil(backups(home)[0], chance))
    try:
        said = _restored(home) if kind == "stick" else []
        said += _started(home, kind)
        outcomes = Counter(_fate(home, game, record, said) for game, record in games.items())
        with closing(open_games(home)) as store:
            assert not store.damage and store.count() <= len(games)
            for entry in store.history(1):
                Match(store, entry.id).play(Adjust(0, 1))
    except BaseException as error:
        error.add_note(f"Seed {seed}: {harms}")
        raise
    shutil.rmtree(home.root)
    recovered = any("recovered" in words for words in said)
    return kind, "named" if outcomes["named"] else "recovered" if recovered else "whole"


def _restored(home):
    """The card has died, and only the stick is left."""
    for path in (*home.root.glob("games.*"), *home.backups.iterdir()):
        path.unlink()
    return restore_backup(home, home.root / "stick").lines


def _started(home, kind):
    """All that was shown until the last dialog had been answered."""
    app = App(home, settings=load_settings(home.settings).settings, first_start=True)
    try:
        said = app.words()
        while answer := next((each for each in ANSWERS if each in app.words()), None):
            app.tap(answer)
            app.until(lambda: not app.shell.jobs)
            said += app.words()
            assert len(said) < 1000, said[:40]
        assert app.screen == "HomeScreen" or app.shell.controller, said
        app.load_pictures()
    finally:
        app.close()
    if kind in ("picture", "manifest", "cache"):
        for pack in list_packs(home)[2:]:
            assert Recogniser.learn(pack.faces, home.cache)
            assert kind != "picture" or (len(pack.faces) == 2 and any(pack.damage in each for each in said))
        assert not unreadable_packs(home) or any("pack is gone" in each for each in said)
    return said


def _fate(home, game, record, said):
    with closing(Store(GAMES.rules, home.database)) as store:
        entry = next((entry for entry in store.history() if entry.id == game), None)
        playthrough = entry and Match(store, game).playthrough
    if playthrough and record_text(playthrough) == record:
        assert (entry.names, entry.scores) == (playthrough.state.names, tuple(playthrough.state.scores))
        return "whole"
    lines = [line for words in said for line in words.splitlines() if re.search(rf"Game {game}\b", line)]
    assert lines, f"Game {game} has changed, and all that was said is {said}"
    had = len(record.splitlines()) - 1
    if playthrough is None:
        assert "is lost" in lines[-1], lines
    else:
        kept = len(playthrough.moves)
        count = f"Only {kept}" if kept else "None"
        exact = f"{count} of its {had} move", f"stands at {kept} move", "may be wrong"
        assert entry.damage and any(words in lines[-1] for words in exact), lines
    return "named"
