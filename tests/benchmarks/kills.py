"""The real app is killed at 200 random moments: `python -m tests.benchmarks.kills`."""

import random
import sys
import tempfile
from pathlib import Path

from companion.cli.installed import GAMES
from tests.journeys.killed import kill_and_compare

KILLS, KILLS_A_GAME = 200, 10


def main():
    chance, whole, moves = random.Random(1), 0, 0
    for _ in range(KILLS // KILLS_A_GAME):
        with tempfile.TemporaryDirectory() as folder:
            for _ in range(KILLS_A_GAME):
                (shown, last_shown), (stored, same_place) = kill_and_compare(GAMES.home(Path(folder)), chance)
                whole += stored >= shown and last_shown == same_place
            moves += stored
    print(f"{whole} of {KILLS} restarts had every move that had been shown ({moves} moves in all)")
    sys.exit(whole != KILLS)


if __name__ == "__main__":
    main()
