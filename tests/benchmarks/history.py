"""The History screen with 10,000 games against 10: `python -m tests.benchmarks.history`."""

import gc
import statistics
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from companion.cli.installed import GAMES
from companion.data.match import Match
from companion.data.record import read_record
from companion.data.store import PlayMode, Store
from companion.data.store.roster import Player
from companion.data.store.tables import write_game, write_players
from tests.journeys.driver import App
from tests.places import EXAMPLES

GAME = EXAMPLES / "cinderella-whole-game.jsonl"
STEPS = ("History", "Next page", "A game", "Back", "Players")


def fill(home, games):
    """One game of 84 moves is played through the store, and is then copied among 40 players."""
    playthrough = read_record(GAME, GAMES.rules).replay()
    with closing(Store(GAMES.rules)) as store:
        match = Match.begin(store, playthrough.header, PlayMode("cinderella"))
        for move in playthrough.moves:
            match.play(move)
        game = store.stored(match.id)
    tables = [[Player.new(f"{name}{number}") for name in playthrough.header.names] for number in range(10)]
    with closing(Store(GAMES.rules, home.database)) as store:
        with store.database.transaction() as database:
            write_players(database, [player for table in tables for player in table])
            for number in range(1, games + 1):
                head = game.head.updated(id=number, uid=f"{number:032}", revision=number)
                edits, tip = [], head.first_seal
                for edit in game.edits:
                    edits.append(edit.after(tip))
                    tip = edits[-1].seal
                head = head.updated(tip=tip).seating([player.ids[0] for player in tables[number % 10]], 1)
                write_game(database, replace(game, head=head, edits=tuple(edits)))
        store.settle()


def measure(games):
    """Garbage is collected before each step, or one of them would pay for the last app that was closed."""
    times = {step: [] for step in ("Start", *STEPS)}
    with tempfile.TemporaryDirectory() as folder:
        fill(home := GAMES.home(Path(folder)), games)
        for _ in range(5):
            gc.collect()
            began = time.thread_time()
            app = App(home)
            times["Start"].append(time.thread_time() - began)
            for step in STEPS:
                target = app.find(f"Game {games - 7}" if step == "A game" else step)
                gc.collect()
                began = time.thread_time()
                app.tap(target)
                times[step].append(time.thread_time() - began)
            app.close()
    return {step: 1000 * statistics.median(each) for step, each in times.items()}


if __name__ == "__main__":
    few, many = measure(10), measure(10_000)
    print(f"{'CPU ms':12}{'10 games':>10}{'10,000':>10}{'ratio':>8}")
    for step in few:
        print(f"{step:12}{few[step]:10.0f}{many[step]:10.0f}{many[step] / few[step]:8.2f}")
