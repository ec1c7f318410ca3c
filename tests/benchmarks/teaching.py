"""`python -m tests.benchmarks.teaching PHOTOS`: teaching other art, and importing real photos."""

import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from companion.cli.installed import GAMES
from companion.demo.scene import SLANTED, Setting
from companion.demo.simulated_table import SimulatedTable
from companion.packs.capture import Capture
from companion.packs.changes import create_pack
from companion.packs.teaching import batches_to_teach
from tests.journeys.teaching import in_rows
from vision.cards import Recogniser, faces_in
from vision.layout import Layout
from vision.outlines import crop_to_card
from vision.pictures import load
from vision.watching.plane import Plane

CLOTHS = "baize", "wood", "linen", "gingham", "floral"


def from_above(table, things):
    table.show(things)
    picture = table.picture()
    return Plane.marked(Layout(SLANTED), picture).at_scale_of(picture).draw(picture)


def lies_at(corners, thing, picture):
    return np.hypot(*(np.mean(corners, axis=0) - np.multiply(thing.place, picture.shape[1::-1]))) < 30


def teach_and_read(game, faces, cloth, show_bare, home):
    """Teach with no correction by hand, then read every card again at another angle and place."""
    pack, tally = create_pack(f"{game} {cloth} {show_bare}", game, home), Counter()
    with SimulatedTable(faces, setting=Setting(cloth=cloth, corners=SLANTED)) as table:
        bare = from_above(table, []) if show_bare else None
        for lesson in batches_to_teach(pack):
            things = in_rows(lesson.faces)
            picture = from_above(table, things)
            started = time.process_time()
            capture = Capture(pack, lesson, picture, bare=bare)
            tally["ms"] = max(tally["ms"], round(1000 * (time.process_time() - started)))
            for place, (shot, thing) in enumerate(zip(capture.shots, things, strict=True)):
                if shot and lies_at(shot.corners, thing, picture) and not shot.flaw:
                    tally["taught"] += 1
                    tally["false twins"] += bool(capture.twins[place])
                else:
                    capture.leave_out(place)
            pack = capture.keep()
        recogniser, ids = Recogniser.learn(pack.faces), pack.description.ids
        for start in range(0, len(ids), 25):
            laid = in_rows(ids[start : start + 25], 7, (0.125, 0.22), (0.12, 0.17))
            things = [thing.shifted(0, 0, number * 47) for number, thing in enumerate(laid)]
            picture = from_above(table, things)
            for card in recogniser.read(picture):
                right = any(
                    thing.look == card.face and lies_at(card.corners, thing, picture) for thing in things
                )
                tally["named" if right else "wrong"] += card.sure
    return tally


def taught_packs(photos, home):
    tarot = sorted((photos / "tarot-1909").glob("*.jpg"))
    thirds = faces_in(photos / "composite" / "butted-figures" / "refs")
    packs = {
        "cinderella": {
            face: [path] for face, path in zip(GAMES.catalogue["cinderella"].ids, tarot, strict=False)
        },
        "misfitz": thirds | {"back": thirds.get("back", [tarot[-1]])},
    }
    print("| Game | Cloth | Bare shown | Taught | Then named | Sure and wrong | False twins | Slowest |")
    print("|---|---|---|---|---|---|---|---|")
    for game, faces in packs.items():
        for cloth, bare in [*((cloth, False) for cloth in CLOTHS), ("floral", True)]:
            tally = teach_and_read(game, faces, cloth, bare, home)
            print(
                f"| {game} | {cloth} | {'yes' if bare else 'no'} | {tally['taught']} of {len(faces)} "
                f"| {tally['named']} | {tally['wrong']} | {tally['false twins']} | {tally['ms']} ms |",
                flush=True,
            )


def imported_photos(photos, scratch):
    """Crop each photo of one card, learn from one crop a card, and look for the cards in every photo."""
    singles = photos / "real" / "singles"
    truth = {
        singles / name: labels[0] for name, labels in json.loads((singles / "truth.json").read_text()).items()
    }
    crops, cropped = {}, 0
    for path in truth:
        card, was_cropped = crop_to_card(load(path))
        cropped += was_cropped
        crops[path] = scratch / f"{path.stem}.png"
        cv2.imwrite(str(crops[path]), card)
    print(f"\nReal photos of one card: {cropped} of {len(truth)} cropped from their surroundings.")
    firsts = {}
    for path, label in truth.items():
        firsts.setdefault(path.stem if label == "?" else label, path)
    recogniser, tally = Recogniser.learn({name: [crops[path]] for name, path in firsts.items()}), Counter()
    for path, label in truth.items():
        name = path.stem if label == "?" else label
        kind = "own" if firsts[name] == path else "other"
        sure = [card.face for card in recogniser.read(load(path)) if card.sure]
        tally.update({kind: 1, f"{kind} named": name in sure, "wrong": sum(face != name for face in sure)})
    print(f"As a pack of {len(firsts)} faces, {tally['wrong']} sure and wrong, and named in:")
    print(f"  {tally['own named']} of {tally['own']} photos that the faces came from")
    print(f"  {tally['other named']} of {tally['other']} other photos")
    scans = [*(photos / "tarot-1909").glob("*.jpg"), *photos.glob("*/*/refs/*.*")]
    whole = sum(not crop_to_card(load(path))[1] for path in scans)
    print(f"Pictures that are all card: {whole} of {len(scans)} left whole.")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as folder:
        taught_packs(Path(sys.argv[1]), GAMES.home(Path(folder)))
        imported_photos(Path(sys.argv[1]), Path(folder))
