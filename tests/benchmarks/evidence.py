"""The CPU time that the referee takes for one piece of evidence, early and late in a game, and for one tap.

python -m tests.benchmarks.evidence PHOTOS
"""

import statistics
import sys
import time
from pathlib import Path
from unittest.mock import patch

from companion.play.live_game import EFFORT
from companion.referee import belief
from tests.benchmarks.careless import TABLES
from tests.benchmarks.yardstick import one_sift

GAMES, FIRST_SEED = 12, 50000
TIMED = "Misfitz, real counters", "Misfitz, the bank, with presses", "Cinderella, three hands"


def timed(call, times):
    def calling(*what, **how):
        start = time.process_time()
        result = call(*what, **how)
        times.append(1000 * (time.process_time() - start))
        return result

    return calling


def weighings(table):
    """Milliseconds for each piece of evidence, each time that it is read."""
    times = []
    weigh = belief.weigh

    def weighing(*what):
        start = time.process_time()
        guesses = yield from weigh(*what)
        times.append(1000 * (time.process_time() - start))
        return guesses

    with patch.object(belief, "weigh", weighing):
        table.play()
    return times


def taps(table):
    """Milliseconds for each answer and press, with the effort that the window allows to one call."""
    times, referee = [], table.referee
    referee.limit_effort(EFFORT)
    referee.answer, referee.press = timed(referee.answer, times), timed(referee.press, times)
    table.play()
    return times


def main(photos):
    sift, seeds = one_sift(photos), range(FIRST_SEED, FIRST_SEED + GAMES)
    print(f"One SIFT takes {sift:.0f} ms.\n")
    print("| Game | What | Median | 95th percentile |\n|---|---|---|---|")
    for name in TIMED:
        games = [weighings(TABLES[name](seed)) for seed in seeds]
        parts = {
            "Evidence, first half": [ms for game in games for ms in game[: len(game) // 2]],
            "Evidence, second half": [ms for game in games for ms in game[len(game) // 2 :]],
            "A tap": [ms for seed in seeds for ms in taps(TABLES[name](seed))],
        }
        for part, times in parts.items():
            figures = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"| {name} | {part} | {' | '.join(f'1/{sift / ms:.0f} ({ms:.1f} ms)' for ms in figures)} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
