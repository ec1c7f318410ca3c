"""How well and how quickly counters are counted: `python -m tests.benchmarks.counters PHOTOS [-v]`.

PHOTOS holds `counters/*/truth.json`, which maps each photo to its count, and the yardstick's photo.
"""

import argparse
import json
import statistics
import time
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from tests.benchmarks.yardstick import one_sift
from tests.vision.counters.pools import GAPS, KINDS, TABLES, pool
from vision.counters import count_counters
from vision.counters.edges import scaled
from vision.counters.sizing import size_up
from vision.pictures import load

SMALL = 35  # pixels across


def measure(title, cases, sift_ms, verbose):
    """Each case is a name, the true count, and a picture or its file."""
    right = wrong = 0
    times = []
    for name, due, picture in cases:
        start = time.process_time()
        found = count_counters(load(picture) if isinstance(picture, Path) else picture)
        times.append(1000 * (time.process_time() - start) / sift_ms)
        right += found.sure and found.count == due
        wrong += found.sure and found.count != due
        if verbose and not (found.sure and found.count == due):
            print(f"  {name}: {found.count} for {due}, {'WRONG' if found.sure else 'unsure'}")
    figures = len(times), right, wrong, len(times) - right - wrong
    speeds = f"{statistics.median(times):.2f} | {max(times):.2f}"
    print(f"| {title} | {' | '.join(map(str, figures))} | {speeds} |", flush=True)


def photos_in(folder):
    truth = json.loads((folder / "truth.json").read_text())
    return [(name, due, folder / name) for name, due in truth.items()]


def shrunk(photos):
    for name, due, file in photos:
        picture = load(file)
        if sizing := size_up(picture):
            yield name, due, scaled(picture, SMALL / 2 / sizing.radius)


def spoilt(photos):
    chance = np.random.default_rng(0)
    for name, due, file in photos:
        picture = cv2.GaussianBlur(scaled(np.rot90(load(file)).copy(), 0.55), (0, 0), 0.9) * 0.6
        yield name, due, (picture + chance.normal(0, 3, picture.shape)).clip(0, 255).astype(np.uint8)


def generated(tables, lies, counts):
    for seed, (table, kind, lie, count) in enumerate(product(tables, KINDS, lies, counts)):
        yield f"{seed} {table} {kind} {lie}", count, pool(seed, count, table, kind, lie, SMALL)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("-v", "--verbose", action="store_true", help="list each miss")
    arguments = parser.parse_args()
    sift_ms = one_sift(arguments.photos)
    sets = {
        file.parent.name: photos_in(file.parent)
        for file in sorted(arguments.photos.glob("counters/*/truth.json"))
    }
    every = [photo for photos in sets.values() for photo in photos]
    rows = {f"Photos of {name}": photos for name, photos in sets.items()}
    rows[f"Those photos, shrunk to counters of {SMALL} px"] = shrunk(every)
    rows["Those photos, turned, blurred, dimmed and noisy"] = spoilt(every)
    rows |= {f"Generated, on {table}": generated([table], GAPS, (1, 7, 20, 45)) for table in TABLES}
    rows["Generated, empty"] = generated(TABLES, GAPS, [0])
    rows["Generated heaps"] = generated(TABLES, ["heap"], (10, 20, 50))
    print(f"One SIFT: {sift_ms:.0f} ms\n")
    print("| Pictures | Count | Sure and exact | Sure and wrong | Unsure | Median SIFTs | Slowest |")
    print("|---|---|---|---|---|---|---|")
    for title, cases in rows.items():
        measure(title, cases, sift_ms, arguments.verbose)


if __name__ == "__main__":
    main()
