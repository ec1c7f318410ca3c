"""The recogniser's figures beside their targets: `python -m tests.benchmarks.photos PHOTOS`.

PHOTOS holds real/, composite/ and stretch/, and the scorer and the textbook lie in ../bench beside it.
Times are of CPU on one thread, and include decoding the photo.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import json
import runpy
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2

from tests.benchmarks.yardstick import one_sift_pass
from tests.vision.cards.made import cartoon
from vision.cards import Recogniser, faces_in
from vision.pictures import load

TARGETS = {"real/*": (0.98, 0), "composite/*": (0.99, 0), "stretch/poker": (0.95, 4)}
"""The least share named, and the most that are sure and wrong."""
FIGURES = "composite/butted-figures"


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return result, 1000 * (time.process_time() - start)


def show(measure, figure, target="", met=None):
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"{measure:36} {figure:62} {target:24} {verdict}", flush=True)


class Bench:
    def __init__(self, photos, every, scratch):
        self.photos, self.every, self.scratch = photos, every, scratch
        self.judge = runpy.run_path(str(photos.parent / "bench/score.py"))["judge_cards"]

    def learn(self, faces):
        return Recogniser.learn(faces, self.scratch / "cache")

    def truth(self, folder):
        labels = json.loads((folder / "truth.json").read_text())
        return [(folder / name, labels[name]) for name in sorted(labels)[:: self.every]]

    def read(self, recogniser, photo, labels):
        cards, ms = timed(lambda: recogniser.read(load(photo)))
        taught = [label for label in labels if label.rstrip("~") in recogniser.names]
        return self.judge(taught, {"cards": [{"face": one.face, "sure": one.sure} for one in cards]})[0], ms

    def score(self, pattern, parts):
        """The tally and times over some sets, with each of `parts` shares of their faces taught in turn."""
        total, times = Counter(), []
        for folder in sorted(self.photos.glob(pattern)):
            faces = faces_in(folder / "refs")
            for part in range(parts):
                recogniser = self.learn({name: faces[name] for name in sorted(faces)[part::parts]})
                for photo, labels in self.truth(folder):
                    tally, ms = self.read(recogniser, photo, labels)
                    total += tally
                    times.append(ms)
        return total, times

    def naming(self, parts, unit):
        for pattern, (least, most) in TARGETS.items():
            tally, times = self.score(pattern, parts)
            share = tally["right"] / tally["due"]
            figure = f"{tally['right']}/{tally['due']} named ({share:.1%}), {tally['wrong']} wrong, "
            figure += f"{tally['unsure']} unsure, {statistics.median(times) / unit:.2f} passes"
            if parts == 1:
                show(pattern, figure, f"{least:.0%}, {most} wrong", share >= least and tally["wrong"] <= most)
            else:
                show(f"{pattern}, half withheld", figure, f"{most} wrong", tally["wrong"] <= most)

    def against_the_textbook(self):
        textbook = runpy.run_path(str(self.photos.parent / "bench/textbook.py"))
        folder, sift = self.photos / FIGURES, cv2.SIFT.create()
        faces, recogniser = textbook["learn"](sift, folder / "refs"), self.learn(faces_in(folder / "refs"))
        pairs = [
            (self.read(recogniser, photo, labels)[1], timed(textbook["scan"], sift, faces, photo)[1])
            for photo, labels in self.truth(folder)
        ]
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        figure = f"{theirs / ours:.1f} times faster ({ours:.0f} ms against {theirs:.0f})"
        show("A photo, against the textbook", figure, "8 times", theirs >= 8 * ours)

    def ten_times_the_faces(self):
        folder = self.photos / FIGURES
        faces = faces_in(folder / "refs")
        generated = self.scratch / "generated"
        generated.mkdir()
        for seed in range(9 * len(faces)):
            cv2.imwrite(str(generated / f"generated-{seed}.png"), cartoon(seed, shapes=60))
        few, many = self.learn(faces), self.learn(faces | faces_in(generated))
        runs = [(self.read(few, *photo)[1], *self.read(many, *photo)) for photo in self.truth(folder)]
        before, tallies, after = zip(*runs, strict=True)
        tally, ratio = sum(tallies, Counter()), statistics.median(after) / statistics.median(before)
        figure = f"{ratio:.2f} times the time, {tally['right']}/{tally['due']} named, {tally['wrong']} wrong"
        show(f"{len(many.names)} faces", figure, "2 times", ratio <= 2)

    def starting_again(self):
        faces = faces_in(self.photos / FIGURES / "refs")
        first, again = (timed(Recogniser.learn, faces, self.scratch / "new cache")[1] for _ in range(2))
        figure = f"{first / again:.1f} times faster ({again:.0f} ms against {first:.0f})"
        show("Starting again", figure, "5 times", first >= 5 * again)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--every", type=int, default=1, help="use every Nth photo")
    parser.add_argument("--only", choices=["naming", "withheld", "speed"])
    arguments = parser.parse_args()
    photos = arguments.photos.resolve()
    unit = one_sift_pass(photos)
    show("One SIFT pass", f"{unit:.0f} ms")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(photos, arguments.every, Path(scratch))
        if arguments.only in (None, "naming"):
            bench.naming(1, unit)
        if arguments.only in (None, "withheld"):
            bench.naming(2, unit)
        if arguments.only in (None, "speed"):
            bench.starting_again()
            bench.ten_times_the_faces()
            bench.against_the_textbook()


if __name__ == "__main__":
    main()
