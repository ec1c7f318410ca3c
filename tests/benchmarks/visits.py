"""Lively simulated games through the real watcher: does it report each visit and each card, with its seat?

    python -m tests.benchmarks.visits [--games 0 1 2] [--seconds 120] [--without shake] [-v]

A reported visit matches a true one that it overlaps in time, within a card's length of the fingertips. Its
seat is the one nearest to where its arm crossed the edge; of two that match, the right seat's is taken. One
that matches nothing is "to rest" if a hand was going back to its resting place or its own cards there, and
otherwise "false". "Unfair" counts the visits whose true crossing is itself nearer to another seat. A card
that is scooped up within a second of being let go is counted apart. The second table leaves out visits to a
player's own counters and tricks, for which only the fingers come over the table's rim.
"""

import argparse
import math
import sys
from collections import Counter
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from companion.cli.installed import GAMES
from companion.demo.lively import Liveliness
from tests.benchmarks.visits_films import LivelyGame
from tests.benchmarks.visits_scoring import Reports, score
from vision.cards import Recogniser
from vision.watching import Watcher

FILMS, SECONDS = 10, 120
"""Enough for every cloth under both cameras, and for some seventy visits in each game."""
VISIT_COLUMNS = "due", "right", "wrong seat", "no seat", "missed", "false", "to rest", "unfair"
CARD_COLUMNS = (
    *("due", "listed", "prompt", "right", "wrong seat", "stale"),
    *("never laid", "never laid, unsure", "scooped", "scooped, listed"),
)
AS_SHARES = "right", "wrong seat", "listed", "prompt"


def watch(game, recogniser, seconds=math.inf, start=0.0):
    """The score of a stretch of the game's film."""
    watcher, reports = Watcher(recogniser, game.layout, game.table.card_size), Reports()
    for frame in game.frames(seconds, start):
        if view := watcher.see(frame.at, frame.small, frame.full):
            reports.add(view)
    return score(game.table, reports, min(start + seconds, game.table.seconds), start)


def print_table(title, columns, rows):
    print(f"\n| {title} | {' | '.join(column.capitalize() for column in columns)} |")
    print("|---" * (len(columns) + 1) + "|")
    for name, counts in rows.items():
        cells = (
            f"{counts[column]} ({counts[column] / counts['due']:.1%})"
            if column in AS_SHARES and counts["due"]
            else str(counts[column])
            for column in columns
        )
        print(f"| {name} | {' | '.join(cells)} |")


def report(results):
    """`results` has, for each game, the names of its groups and its score."""
    names = [
        name for kind in zip(*(groups for groups, _ in results), strict=True) for name in sorted(set(kind))
    ]

    def totals(part):
        return {
            name: sum((getattr(each, part) for groups, each in results if name in groups), Counter())
            for name in names
        }

    visits, rim = totals("visits"), totals("rim_visits")
    print_table("Visits", VISIT_COLUMNS, visits)
    print_table(
        "Visits beyond the rim", VISIT_COLUMNS[:5], {name: visits[name] - rim[name] for name in names}
    )
    print_table("Cards", CARD_COLUMNS, totals("cards"))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, nargs="+", default=range(FILMS), help="their numbers")
    parser.add_argument("--seconds", type=float, default=SECONDS, help="of each film; inf for whole games")
    parser.add_argument(
        "--without", nargs="+", default=(), choices=[each.name for each in fields(Liveliness)]
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="list each fault")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    results, recognisers = [], {}
    with TemporaryDirectory() as folder:
        home = GAMES.home(Path(folder))
        for number in arguments.games:
            game = LivelyGame(number, home, Liveliness(**dict.fromkeys(arguments.without, 0)))
            if game.pack.name not in recognisers:
                recognisers[game.pack.name] = Recogniser.learn(game.pack.faces, home.cache)
            result = watch(game, recognisers[game.pack.name], arguments.seconds)
            visits, cards = result.visits, result.cards
            summary = f"{visits['right']}/{visits['due']} visits, {cards['listed']}/{cards['due']} cards"
            print(f"{game}: {summary}", file=sys.stderr, flush=True)
            for at, fault in result.faults if arguments.verbose else ():
                print(f"  game {number} at {at:.1f} s: {fault}", file=sys.stderr)
            groups = f"{game.seats} seats", game.setting.cloth.capitalize(), game.camera.capitalize(), "All"
            results.append((groups, result))
    report(results)


if __name__ == "__main__":
    main()
