"""Seeded games of careless play as events, with no pictures: how many end on exactly the right score?

    python -m tests.benchmarks.careless [--games 2000] [--first-seed 60000] [--only WORDS] [--jobs 1]

The camera errs at the rates that `hard_table` counts. Players tidy, scoop, take cards back, lay wrong ones,
show their hands and bounce the button, the app is restarted, and one answer in 30 is wrong.
"""

import argparse
import sys
from collections import Counter
from multiprocessing import get_context
from statistics import mean

from companion.games.misfitz.rules.model import FIGURES
from tests.companion.games.misfitz.careless import CarelessMisfitz
from tests.companion.referee.careless_sets import CarelessCinderella, CarelessFamilies

AS_PRINTED = ({}, {"variant": "alternative"}, {}, {"deal": "all"}, {"draw": "waits"}, {})
FOR_LITTLE_ONES = {"order": "holder", "deal": "all", "counters": "none", "without": list(FIGURES[12:])}


def misfitz(seed, **how):
    return CarelessMisfitz(
        seed, 2 + seed % 5, **(how if "order" in how else AS_PRINTED[seed % len(AS_PRINTED)] | how)
    )


TABLES = {
    "Cinderella, three hands": lambda seed: CarelessCinderella(seed, 3 + seed % 3),
    "Families": lambda seed: CarelessFamilies(seed, 2 + seed % 5),
    "Misfitz, real counters": misfitz,
    "Misfitz, real counters, to the holder": lambda seed: misfitz(seed, order="holder"),
    "Misfitz, no counters": lambda seed: misfitz(seed, counters="none"),
    "Misfitz, no counters, for little ones": lambda seed: misfitz(seed, **FOR_LITTLE_ONES),
    "Misfitz, the bank, with presses": lambda seed: misfitz(seed, real_counters=False, presses=True),
    "Misfitz, the bank, with presses, to the holder": lambda seed: misfitz(
        seed, real_counters=False, presses=True, order="holder"
    ),
    "Misfitz, the bank, no presses (not a default)": lambda seed: misfitz(seed, real_counters=False),
    "Cinderella, 1 set in 300 never seen": lambda seed: CarelessCinderella(seed, 3 + seed % 3, 1 / 300),
}


def play(name, seed):
    table = TABLES[name](seed)
    result = table.play()
    table.store.close()
    if not result.exact or result.early:
        print(f"{name}, seed {seed}: {result}", file=sys.stderr, flush=True)
    return result


def print_row(name, results):
    games, questions = len(results), sum((each.questions for each in results), Counter())
    kinds = ", ".join(f'"{kind}" {number / games:.1f}' for kind, number in questions.most_common(3))
    ends = [each for each in results if each.early or each.never]
    cells = (
        name,
        games,
        f"{mean(each.exact for each in results):.1%}",
        f"{mean(each.claimed for each in results):.1%}",
        sum(not each.right_winner for each in results),
        f"{len(ends)}, {sum(not each.asked_about_the_end for each in ends)}",
        f"{questions.total() / games:.1f}",
        kinds,
        f"{mean(each.revised for each in results):.1f}",
    )
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=2000, help="for each way of playing")
    parser.add_argument("--first-seed", type=int, default=60000)
    parser.add_argument("--only", default="", help="the ways of playing whose names end in these words")
    parser.add_argument("--jobs", type=int, default=1, help="games played at once")
    arguments = parser.parse_args()
    columns = "Table", "Games", "Exact", "Claimed", "Wrong winner", "Early or never, and of those unasked"
    print(f"| {' | '.join(columns)} | Questions a game | Of which | Revised |\n{'|---' * 9}|")
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.games)
    with get_context("spawn").Pool(arguments.jobs) as pool:
        for name in (each for each in TABLES if each.endswith(arguments.only)):
            print_row(name, pool.starmap(play, ((name, seed) for seed in seeds)))


if __name__ == "__main__":
    main()
