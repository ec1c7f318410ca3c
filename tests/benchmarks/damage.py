"""The real app starts on 1,000 damaged data folders: `python -m tests.benchmarks.damage`."""

import sys
import tempfile
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path

from companion.cli.installed import GAMES
from companion.data.store import Store
from tests.companion.data.folders import evening
from tests.journeys.damaged import KINDS, complete, trial

TRIALS = 1000
STORED = "cinderella-whole-game", "misfitz-whole-game", "misfitz-first-trick"
OUTCOMES = "whole", "recovered", "named"


def folder_of(root, killed):
    games = evening(home := GAMES.home(root), STORED)
    if not killed:
        with closing(Store(GAMES.rules, home.database)) as store:
            store.settle()
    complete(home)
    return home, games


def main(seeds):
    outcomes, failed = Counter(), 0
    with tempfile.TemporaryDirectory() as name:
        killed, closed = (folder_of(Path(name, each), each == "killed") for each in ("killed", "closed"))
        for seed in seeds:
            try:
                outcomes[trial(*(killed if seed % 3 else closed), seed, Path(name))] += 1
            except Exception:
                failed += 1
                traceback.print_exc()
    print(f"{'Damage in':12}{'every game':>12}{'after recovery':>16}{'a loss, named':>15}")
    for kind in KINDS:
        whole, recovered, named = (outcomes[kind, outcome] for outcome in OUTCOMES)
        print(f"{kind:12}{whole:12}{recovered:16}{named:15}")
    print(f"{len(seeds) - failed} of {len(seeds)} starts showed every game or said what was missing")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main([int(seed) for seed in sys.argv[1:]] or range(TRIALS))
