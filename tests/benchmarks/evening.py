"""Memory of the app and of its vision process over an evening of simulated games.

    python -m tests.benchmarks.evening [--games 12]

It is the real app in a real window, with one store and one vision process throughout. The figures include
what a Pi would not carry: the simulated table, and software rendering of the window.
"""

import argparse
import os
import re
import sys
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from companion.cli.installed import GAMES
from companion.data.table_set_up import TableSetUp, save_table
from companion.demo.demo import NAMES
from companion.demo.players import Habits, SimulatedPress
from companion.demo.simulated_table import SimulatedTable
from companion.games.misfitz.players.layout import POOL
from companion.packs import open_pack
from companion.rules.moves import Header

PLAYED = (
    ("cinderella", {"hands": 4}),
    ("misfitz", {"variant": "alternative"}),
    ("cinderella", {"hands": 4}),
    ("misfitz", {"variant": "standard"}),
)
LIMIT = 600
"""Megabytes, for both processes."""


def megabytes(pid, field="VmRSS"):
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def play(app, players):
    """Play one game to its end, and return the memory of both processes after each move."""
    referee, table, samples = app.shell.controller.referee, players.table, []

    def recorded(index):
        if question := referee.question:
            print(f"question at move {index}: {question.text}", file=sys.stderr)
            referee.answer(players.answer(question, index))
        return len(app.match.playthrough.moves) > index

    for index in range(len(players.playthrough.moves)):
        for cue in players.act(index):
            app.until(lambda: table.shown)
            if isinstance(cue, SimulatedPress):
                app.press(cue.seat, cue.long)
            else:
                app.until(lambda index=index: recorded(index))
        app.screenshot(animations=True)
        samples.append((megabytes(os.getpid()), megabytes(app.shell.vision.pid)))
    return samples


def evening(home, games):
    from tests.journeys.driver import App
    from tests.journeys.steps import sit_down

    faces = open_pack("cinderella", home).faces | open_pack("misfitz", home).faces
    save_table(home, TableSetUp(done=True, pool=POOL))
    with SimulatedTable(faces) as table:
        app = App(home, table.open_camera, real_time=True)
        try:
            for seed, (game, options) in zip(range(games), cycle(PLAYED)):
                table.show([])
                players = GAMES[game].players(Header(game, NAMES[:4], options=options), table, seed, Habits())
                table.wait(1)
                app.until(lambda: table.shown)
                sit_down(app, game, options=options)
                app.until(lambda: app.shell.vision.view)
                yield game, table, app.shell.vision.pid, play(app, players)
                app.shell.go_home()
        finally:
            app.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=12, help="each is some six minutes of film")
    games, children, peaks = parser.parse_args().games, set(), (0.0, 0.0)
    print("| Game | Minutes of film | App, MB | Vision, MB | Both, MB |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for game, table, child, samples in evening(GAMES.home(Path(folder)), games):
            app, vision = map(median, zip(*samples, strict=True))
            figures = " | ".join(f"{each:.0f}" for each in (table.seconds / 60, app, vision, app + vision))
            print(f"| {game} | {figures} |", flush=True)
            children.add(child)
            peaks = megabytes(os.getpid(), "VmHWM"), megabytes(child, "VmHWM")
    print("\nEach row is the median over a game.")
    print(f"The peaks, {peaks[0]:.0f} and {peaks[1]:.0f} MB, add up to {sum(peaks):.0f}, of {LIMIT} allowed.")
    if len(children) > 1:
        sys.exit("The vision process started again during the evening, which would hide a leak.")


if __name__ == "__main__":
    main()
