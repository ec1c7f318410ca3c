"""Two Companions share a stick at random: `python -m tests.benchmarks.households [SEED...]`."""

import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tests.companion.data.households import Households

SEEDS, STEPS = range(2000, 2200), 100


def main(seeds):
    taken, failed = Counter(), []
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            try:
                taken += Households(Path(folder), seed).run(STEPS)
            except Exception:
                failed.append(seed)
                traceback.print_exc()
    print(", ".join(f"{step} {times}" for step, times in taken.most_common()))
    print(f"{len(seeds) - len(failed)} of {len(seeds)} runs lost, doubled and revived nothing")
    sys.exit(f"Failed: {failed}" if failed else 0)


if __name__ == "__main__":
    main([int(seed) for seed in sys.argv[1:]] or SEEDS)
