"""Each command, from the installed wheel. The inputs are drawn by the checkout."""

import json
from collections import Counter
from pathlib import Path

import cv2
import pypdfium2
import pytest

from companion.cli.installed import GAMES
from companion.demo.demo import showpiece
from companion.demo.scene import Setting
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import fan
from companion.packs import pack_or_ours
from tests.films import film_table

pytestmark = pytest.mark.installed


@pytest.fixture(scope="module")
def table(folder):
    """Ann lays three Palaces. `film.mp4` shows it, and `photo.jpg` the table afterwards."""
    faces = pack_or_ours(None, "cinderella", GAMES.home(folder)).faces
    with SimulatedTable(faces, setting=Setting(size=(1280, 720), card_length=200)) as table:
        table.wait(1)
        table.lay(0, fan("palace", 0.5, 0.8, step=70), rest=1.5)
        film_table(table, folder / "film.mp4")
        cv2.imwrite(str(folder / "photo.jpg"), table.picture())


def lines_of(output):
    return [json.loads(line) for line in output.splitlines()]


def camera_moves(record):
    return [(move["seat"], move["set"]) for move in lines_of(record) if move.get("by") == "camera"]


def test_the_app_comes_from_the_wheel_and_not_from_the_checkout(installed, folder):
    where = installed("python", "-c", "import companion; print(companion.__file__)")
    assert Path(where).is_relative_to(folder)


def test_scan_names_the_cards(installed, table):
    [result] = lines_of(installed("companion", "scan", "photo.jpg", "--pack", "cinderella", "--json"))
    assert [(card["face"], card["sure"]) for card in result["cards"]] == [("palace", True)] * 3


def test_watch_scores_the_set(installed, table, folder):
    (folder / "taps.jsonl").write_text(
        json.dumps({"game": "cinderella", "players": ["Ann", "Bo", "Cy", "Di"]})
    )
    record = installed("companion", "watch", "film.mp4", "--record", "taps.jsonl", "--pack", "cinderella")
    assert camera_moves(record) == [(0, "palace")]


def test_trace_lists_the_cards_and_the_visit(installed, table):
    events = lines_of(installed("companion", "trace", "film.mp4", "--pack", "cinderella", "--json"))
    assert Counter(event.get("face", "visit") for event in events) == {"palace": 3, "visit": 1}


def test_print_writes_the_cards_and_the_rules(installed, folder):
    installed("companion", "print", "cinderella", "--cards", "palace", "--rules", "--output", "cards.pdf")
    pages = list(pypdfium2.PdfDocument((folder / "cards.pdf").read_bytes()))
    assert any(isinstance(thing, pypdfium2.PdfImage) for page in pages for thing in page.get_objects())
    assert "to name" in installed("companion", "pack", "import", "cards.pdf", "--game", "families")
    assert any("Prince" in page.get_textpage().get_text_bounded() for page in pages)


def test_the_demo_scores_its_first_set_by_camera(installed):
    record = installed("python", "-I", Path(__file__).with_name("demo_until_scored.py"))
    demo = showpiece(GAMES["cinderella"].players, GAMES.home())
    demo.close()
    due = next(move for move in demo.due[demo.start :] if hasattr(move, "set"))
    assert camera_moves(record)[:1] == [(due.seat, due.set)]
