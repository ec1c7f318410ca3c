"""The CPU time that the referee's search takes for one piece of evidence, early and late in a game.

python -m tests.benchmarks.search PHOTOS
"""

import statistics
import sys
import time
from pathlib import Path
from unittest.mock import patch

from companion.referee.search import ReadingSearch
from tests.benchmarks.careless import misfitz
from tests.benchmarks.yardstick import one_sift
from tests.companion.referee.careless_cinderella import CarelessCinderella

GAMES = 20


def times_of(table):
    """Milliseconds for each search that a change in the log caused."""
    times, readings = [], ReadingSearch.readings

    def timed(search, log):
        changed, start = log != search._log, time.process_time()
        found = readings(search, log)
        times.extend([1000 * (time.process_time() - start)] * changed)
        return found

    with patch.object(ReadingSearch, "readings", timed):
        table.play()
    return times


def main(photos):
    sift = one_sift(photos)
    print(f"One SIFT takes {sift:.0f} ms.\n")
    print("| Game | Part | Median | 95th percentile |\n|---|---|---|---|")
    for name, make in (
        ("Misfitz", misfitz),
        ("Cinderella", lambda seed: CarelessCinderella(seed, 3 + seed % 3)),
    ):
        games = [times_of(make(seed)) for seed in range(GAMES)]
        for half, part in enumerate(("First half", "Second half")):
            times = [ms for game in games for ms in game[half * len(game) // 2 :][: len(game) // 2]]
            figures = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"| {name} | {part} | {' | '.join(f'1/{sift / ms:.0f} ({ms:.2f} ms)' for ms in figures)} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
