"""`python -m tests.benchmarks.any_pack PHOTOS`: a tarot pack of 1909, as ten sets of four.

It is taught through the real screens on the simulated table, and played; and imported, printed and scanned.
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pypdfium2

from companion.cli.installed import GAMES
from companion.data.table_set_up import TableSetUp, save_table
from companion.demo.scene import SLANTED, Setting
from companion.demo.simulated_table import SimulatedTable
from companion.packs.adding_pictures import keep_pictures
from companion.packs.changes import create_pack
from companion.packs.description import Edition
from companion.printing.document import write_pdf
from tests.journeys.any_pack import play_filmed, teach_sets
from tests.journeys.driver import App
from tests.journeys.steps import without_stamps
from vision.cards import Recogniser
from vision.pictures import load

RANKS, SUITS = ("ac", *(f"{number:02}" for number in range(2, 11))), ("cu", "pe", "sw", "wa")
CLOTHS = "baize", "wood", "linen"


def play(cards, cloth, seed, root):
    os.environ["COMPANION_HOME"] = str(root / cloth)
    home, setting, apps = GAMES.home(), Setting(cloth=cloth, corners=SLANTED), []

    def start(camera):
        if apps:
            apps[-1].close()
        apps.append(App(home, camera))
        return apps[-1]

    save_table(home, TableSetUp(done=True, corners=SLANTED))
    with SimulatedTable(cards.faces, setting=setting) as table:
        retaken = teach_sets(
            start(table.open_camera), table, list(cards.description.sets.values()), start=(0.35, 0.3)
        )
    app, due, asked = play_filmed(start, home, cards, setting, seed)
    exact = without_stamps(app.match.playthrough.moves) == list(due)
    print(
        f"{cloth}: {retaken} retaken; {len(due)} moves, {'exact' if exact else 'WRONG'}; questions: {asked}",
        flush=True,
    )
    app.close()
    return exact


def copy_scans_as_the_pack(cards, whiten, root):
    write_pdf(root / "copy.pdf", cards, GAMES["families"].leaflet, card_size=(70, 120), whiten=whiten)
    recogniser = Recogniser.learn(cards.faces, root / "cache")
    pages = (
        np.array(page.render(52 / 72).to_numpy()[..., :3])
        for page in pypdfium2.PdfDocument(root / "copy.pdf")
    )
    seen = Counter((card.face, card.sure) for page in pages for card in recogniser.read(page))
    exact = seen == {(face, True): 1 for face in cards.faces}
    print(f"A copy at 52 dpi, {whiten=}: {seen.total()} cards, {'exact' if exact else 'WRONG'}")
    return exact


def main(photos):
    with tempfile.TemporaryDirectory() as name:
        root, sets = Path(name), tuple(f"set-{number}" for number in range(1, len(RANKS) + 1))
        cards = create_pack(
            "Tarot", "families", GAMES.home(root / "shop"), alike=False, edition=Edition(sets, len(SUITS))
        )
        scans = (load(photos / "tarot-1909" / f"{suit}{rank}.jpg") for rank in RANKS for suit in SUITS)
        cards = keep_pictures(cards, list(zip(cards.description.ids, scans, strict=False)))
        results = [copy_scans_as_the_pack(cards, whiten, root) for whiten in (False, True)]
        results += [play(cards, cloth, seed, root) for seed, cloth in enumerate(CLOTHS)]
    sys.exit(not all(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
