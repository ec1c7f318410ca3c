"""How soon a laid card is seen, what reading it costs, and what a still table costs.

python -m tests.benchmarks.watching PHOTOS     (the folder `films` lies beside PHOTOS)
"""

import json
import sys
import time
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from companion.cli.installed import GAMES
from companion.demo.scene import Setting
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import card
from companion.packs import open_pack
from hardware.camera import FRAMES_A_SECOND
from hardware.file_camera import FileCamera
from tests.benchmarks.yardstick import one_sift
from vision.cards import Recogniser, faces_in
from vision.watching import Watcher

STILL_FRAMES = 600


def watch_film(folder):
    """For each due move: seconds from the arm leaving to its cards being listed, and that reading's ms."""
    watcher, camera = Watcher(Recogniser.learn(faces_in(folder / "faces"))), FileCamera(folder / "film.mp4")
    due = [json.loads(line) for line in (folder / "due.jsonl").read_text().splitlines()]
    seen = []
    while frame := camera.read():
        view = watcher.see(frame.at, frame.small, frame.full)
        if view and len(seen) < len(due):
            move = due[len(seen)]
            face, copies = (move["set"], 3) if "set" in move else (move["card"], 1)
            if sum(lying.face == face and lying.sure for lying in view.cards) >= copies:
                seen.append((view.at - move["at"], view.ms))
    return len(due), seen


def fill_table(pack):
    """Lay 42 cards one at a time. Returns the watcher, the last frame, and each reading's ms."""
    watcher, costs = Watcher(Recogniser.learn(pack.faces)), []
    faces = [face for face in pack.faces if face != "back"][:42]
    with SimulatedTable(pack.faces, setting=Setting(cloth="wood")) as table:
        table.wait(1)
        for number, face in enumerate(faces):
            table.lay(
                number % 4, card(face, 0.14 + 0.12 * (number % 7), 0.15 + 0.14 * (number // 7)), rest=0.6
            )
        listed = 0
        for frame in table.frames():
            view = watcher.see(frame.at, frame.small, frame.full)
            if view and len(view.cards) > listed:
                listed = len(view.cards)
                costs.append(view.ms)
        return watcher, (frame.at, frame.small, frame.full()), costs


def still_load(watcher, at, small, full):
    """The share of one core for a still table, with sensor noise and a lamp that flickers by 3%."""
    random = np.random.default_rng(1)
    lit = (
        cv2.convertScaleAbs(small, alpha=gain) for gain in random.permutation(np.linspace(0.985, 1.015, 7))
    )
    frames = [cv2.add(frame, random.normal(0, 3, small.shape), dtype=cv2.CV_8U) for frame in lit]
    started = time.process_time()
    for number in range(STILL_FRAMES):
        watcher.see(at + (number + 1) / FRAMES_A_SECOND, frames[number % 7], lambda: full)
    return (time.process_time() - started) / (STILL_FRAMES / FRAMES_A_SECOND)


def cost(readings, sift):
    middle, high = median(readings), float(np.percentile(readings, 95))
    return f"{middle:.0f} ms (1/{sift / middle:.0f}) | {high:.0f} ms (1/{sift / high:.0f})"


def main(photos):
    cv2.setNumThreads(1)
    sift = one_sift(photos)
    print(f"One SIFT: {sift:.0f} ms. Targets: 0.8 s, 1/50 a card, 1/33 a set, and 10% when still.\n")
    print("| Film | Moves seen | After the arm left, median | Reading, median | Reading, 95th percentile |")
    print("|---|---|---|---|---|")
    for folder in sorted(path.parent for path in (photos.resolve().parent / "films").glob("*/film.mp4")):
        due, seen = watch_film(folder)
        delays, readings = zip(*seen, strict=True) if seen else ((np.nan,), (np.nan,))
        print(f"| {folder.name} | {len(seen)}/{due} | {median(delays):.1f} s | {cost(readings, sift)} |")
    watcher, last_frame, costs = fill_table(open_pack("misfitz", GAMES.home()))
    print(f"| Simulated, the first 14 cards | {len(costs[:14])}/14 | | {cost(costs[:14], sift)} |")
    print(f"| Simulated, with 28 or more lying | {len(costs[28:])}/14 | | {cost(costs[28:], sift)} |")
    load = still_load(watcher, *last_frame)
    print(f"\nA still, full table at {FRAMES_A_SECOND} frames a second: {load:.1%} of one core.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
