"""Whole games on an unkind simulated table, through the real watcher, referee, rules and store.

    python -m tests.benchmarks.hard_table [--games 20] [--first 332] [--jobs 1]

The players keep their hands in view, never wait for the app and never press. They answer its questions truly,
and mend nothing. Every move of Misfitz is counted, passes too, and every set of Cinderella.
The turn's LED is set in the same call that stores a move, so the delays are the LED's too. They are on the
film's clock, and leave out the time that reading takes. The last table gives `careless` its rates.
"""

import argparse
import sys
from collections import Counter
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory

import cv2

from companion.cli.installed import GAMES
from companion.data.store import PlayMode
from companion.play.headless_game import HeadlessGame
from tests.benchmarks.hard_table_films import HardFilm
from tests.benchmarks.hard_table_judge import Judge
from tests.benchmarks.hard_table_rates import Rates, count_rates, count_sets
from vision.cards import Recogniser


def headless_game(film, recogniser):
    start = GAMES.rules.begin(film.players.playthrough.header)
    lit = not start.rules.silent_passes(start.state)
    return HeadlessGame(
        GAMES[start.rules.name],
        start,
        recogniser,
        layout=film.layout,
        card_size=film.table.card_size,
        play_mode=PlayMode(film.pack.name, press_to_pass=lit, hands_free=film.players.can_play_hands_free),
    )


def play(number, folder):
    cv2.setNumThreads(1)
    home = GAMES.home(folder)
    film = HardFilm(number, home)
    headless = headless_game(film, Recogniser.learn(film.pack.faces, home.cache))

    def tell(words):
        print(f"{film}, at {headless.now:.0f} s: {words}", file=sys.stderr, flush=True)

    judge = Judge(film.players, film.moves, headless, tell)
    for frame in film.frames():
        headless.see(frame)
        judge.look()
    headless.referee.finish(for_good=True)
    verdict, log = judge.finish(), headless.referee.log.entries
    tell(f"exact={verdict.exact}, with {verdict.moves_right} of {verdict.moves} moves right")
    playthrough, times = film.players.playthrough, [true.at for true in film.moves]
    if film.players.rules.name == "misfitz":
        rates = count_rates(log, playthrough, times, film.table.truth.visits)
    else:
        rates = count_sets(log, playthrough, times)
    return film.players.rules.name, verdict, rates, film.troubles.counts, headless.now


def report(results):
    games, verdicts, rates, troubles, seconds = zip(*results, strict=True)
    print(
        "| Game | Games | Exact | Claimed | Wrong winner | Questions a game | Revised a game | Moves right |"
    )
    print("|---" * 8 + "|")
    for name in sorted(set(games)):
        chosen = [verdict for game, verdict in zip(games, verdicts, strict=True) if game == name]
        cells = (
            name,
            len(chosen),
            sum(each.exact for each in chosen),
            f"{mean(each.claimed for each in chosen):.1%}",
            sum(not each.right_winner for each in chosen),
            f"{mean(each.questions for each in chosen):.1f}",
            f"{mean(each.revised for each in chosen):.1f}",
            f"{sum(each.moves_right for each in chosen)} of {sum(each.moves for each in chosen)}",
        )
        print(f"| {' | '.join(map(str, cells))} |")
    print("\n| From the arm leaving to the score | Moves | Median | 95th percentile |\n|---|---|---|---|")
    for kind in verdicts[0].delays:
        if len(delays := [delay for each in verdicts for delay in each.delays[kind]]) > 1:
            print(
                f"| {kind} | {len(delays)} | {median(delays):.2f} s | {quantiles(delays, n=20)[-1]:.1f} s |"
            )
    counts = ", ".join(f"{kind} {n}" for kind, n in sum(troubles, Counter()).items())
    print(f"\nIn {sum(seconds) / 60:.0f} minutes of film: {counts}\n")
    total = Rates()
    for each in rates:
        total.add(each)
    print(total.table())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--first", type=int, default=332, help="the number, and the seed, of the first game")
    parser.add_argument("--jobs", type=int, default=1, help="games played at once")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, get_context("spawn").Pool(arguments.jobs) as pool:
        games = [(arguments.first + number, Path(folder)) for number in range(arguments.games)]
        report(pool.starmap(play, games, chunksize=1))


if __name__ == "__main__":
    main()
