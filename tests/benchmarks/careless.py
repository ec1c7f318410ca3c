"""Seeded games of careless play as events, with no pictures: how many cards are wrong and never asked about?

    python -m tests.benchmarks.careless [--games 2000]

The camera misses 5% of visits, gives 10% of arms no seat and 1% a neighbour's, and cannot count the pool one
time in ten. Players tidy, scoop, take cards back, lay wrong ones, throw sets in and bounce the button, and
the app is restarted. Every question is answered truly. A game that the app ends too soon stops there.
"""

import argparse
from collections import Counter

from tests.companion.referee.careless_cinderella import CarelessCinderella
from tests.companion.referee.careless_misfitz import CarelessMisfitz

AS_PRINTED = ({}, {"variant": "alternative"}, {}, {"deal": "all"}, {"draw": "waits"}, {})


def misfitz(seed, **how):
    return CarelessMisfitz(seed, 2 + seed % 5, **AS_PRINTED[seed % len(AS_PRINTED)], **how)


TABLES = {
    "Cinderella, three hands": (0.45, lambda seed: CarelessCinderella(seed, 3 + seed % 3)),
    "Misfitz, no presses, real counters": (0.35, misfitz),
    "Misfitz, one press in ten forgotten": (0.1, lambda seed: misfitz(seed, presses=True)),
    "Misfitz, no presses, the app as bank": (0.05, lambda seed: misfitz(seed, real_counters=False)),
    "Misfitz, no presses, to the holder": (
        0.05,
        lambda seed: CarelessMisfitz(seed, 2 + seed % 5, order="holder"),
    ),
}
"""Each one's share of the games, and how to make it."""


def print_row(name, tally, questions):
    games, commonest = tally["games"], questions.most_common(3)
    kinds = ", ".join(f'"{kind}" {number / games:.1f}' for kind, number in commonest)
    wrong, laid = tally["wrong"], tally["laid"]
    print(
        f"| {name} | {games} | {wrong} of {laid} ({1000 * wrong / laid:.2f}) "
        f"| {tally['questions'] / games:.1f} | {kinds} | {tally['revised'] / games:.1f} "
        f"| {tally['exact'] / games:.0%} | {tally['ended early']} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=1000)
    arguments = parser.parse_args()
    print(
        "| Table | Games | Wrong (in 1,000) | Questions a game | Of which | Revised | Exact | Ended early |"
    )
    print("|---" * 8 + "|")
    total = Counter()
    for name, (share, make) in TABLES.items():
        tally, questions = Counter(), Counter()
        for seed in range(max(1, round(share * arguments.games))):
            table = make(arguments.first_seed + seed)
            tally += table.play()
            questions += table.questions
            table.store.close()
        print_row(name, tally, questions)
        total += tally
    print_row("All", total, Counter())


if __name__ == "__main__":
    main()
