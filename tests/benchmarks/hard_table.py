"""Whole games on an unkind simulated table, through the real watcher, referee, rules and store.

    python -m tests.benchmarks.hard_table [--moves 1000] [--first 0] [--jobs 1]

The players keep their hands in view, never wait for the app and never press. They answer its questions truly.
Every move of Misfitz is counted, passes too, and every set of Cinderella. Each is
  right    stored as played, drawn or not, with no question;
  revised  stored wrongly, and then put right aloud by the app itself;
  asked    a question came up while it was the next move due, about it or about nothing;
  missed   neither stored nor asked about within 15 s, or queued behind such a move, and so tapped in;
  wrong    stored wrongly, and still so after 15 s.
The turn's LED is set in the same call that stores a move, so the delays are the LED's too. They are on the
film's clock, and leave out the time that reading takes.
"""

import argparse
import sys
import time
from collections import Counter
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import cv2

from companion.demo.players import PLAYERS
from companion.headless_game import HeadlessGame
from companion.home import Home
from companion.rules.course import begin
from companion.store import PlayMode
from tests.benchmarks.hard_table_films import HardFilm
from tests.benchmarks.hard_table_judge import OUTCOMES, Judge
from vision.cards import Recogniser

RECENT = 15.0
"""Seconds. A trouble this recent is listed with a failure."""


def headless_game(film, recogniser):
    start = begin(film.players.course.header)
    lit = not start.rules.silent_passes(start.state)
    return HeadlessGame(
        start,
        recogniser,
        layout=film.layout,
        card_size=film.table.card_size,
        play_mode=PlayMode(film.pack.name, press_to_pass=lit, hands_free=film.players.can_play_hands_free),
    )


def play(number, home):
    cv2.setNumThreads(1)
    started, film = time.process_time(), HardFilm(number, home)
    headless = headless_game(film, Recogniser.learn(film.pack.faces, home.cache))

    def complain(outcome, index, what):
        recent = ", ".join(kind for kind, at in film.troubles.latest.items() if headless.now - at < RECENT)
        where = f"game {number} move {index} at {headless.now:.1f} s"
        print(f"{outcome}: {where}: {what} [{recent}]", file=sys.stderr, flush=True)

    judge = Judge(film.players, film.moves, headless, complain)
    for frame in film.frames():
        headless.see(frame)
        judge.look()
    tally = judge.finish()
    outcomes = ", ".join(f"{tally.outcomes[outcome]} {outcome}" for outcome in OUTCOMES)
    print(f"{film}: {outcomes} ({time.process_time() - started:.0f} s)", file=sys.stderr)
    return film.players.game, tally, film.troubles.counts, headless.now


def games_for(moves, first, home):
    """The numbers of enough whole games."""
    for number in count(first):
        if moves <= 0:
            return
        yield number
        players = HardFilm(number, home).players
        moves -= sum(bool(players.gist(move)) for move in players.course.moves)


def report(results):
    games, tallies, troubles, seconds = zip(*results, strict=True)
    print("| Game | Games | Moves | Right, no question | Revised | Asked | Missed | Wrong | Questions |")
    print("|---" * 9 + "|")
    for name in (*PLAYERS, "both"):
        chosen = [tally for game, tally in zip(games, tallies, strict=True) if name in (game, "both")]
        if outcomes := sum((tally.outcomes for tally in chosen), Counter()):
            right, *others = (outcomes[outcome] for outcome in OUTCOMES)
            cells = name, len(chosen), outcomes.total(), f"{right} ({right / outcomes.total():.1%})", *others
            print(f"| {' | '.join(map(str, cells))} | {sum(tally.questions for tally in chosen)} |")
    print("\n| From the arm leaving to the score | Moves | Median | 95th percentile |\n|---|---|---|---|")
    delays = {kind: [each for tally in tallies for each in tally.delays[kind]] for kind in tallies[0].delays}
    for kind, each in (delays | {"all": [delay for some in delays.values() for delay in some]}).items():
        if len(each) > 1:
            print(f"| {kind} | {len(each)} | {median(each):.2f} s | {quantiles(each, n=20)[-1]:.1f} s |")
    counts = ", ".join(f"{kind} {n}" for kind, n in sum(troubles, Counter()).items())
    print(f"\nIn {sum(seconds) / 60:.0f} minutes of film: {counts}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--moves", type=int, default=1000, help="play whole games until there are this many")
    parser.add_argument("--first", type=int, default=0, help="the number, and the seed, of the first game")
    parser.add_argument("--jobs", type=int, default=1, help="games played at once")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, get_context("spawn").Pool(arguments.jobs) as pool:
        home = Home(Path(folder))
        games = [(number, home) for number in games_for(arguments.moves, arguments.first, home)]
        report(pool.starmap(play, games, chunksize=1))


if __name__ == "__main__":
    main()
