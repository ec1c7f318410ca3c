"""Owners' packs, from the first tap to a scored hand."""

import numpy as np
import pytest

from companion.data.table_set_up import TableSetUp, save_table
from companion.demo.scene import SLANTED, Light, Setting
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import card, fan
from companion.packs import list_packs, open_pack
from companion.packs.adding_pictures import keep_pictures
from companion.packs.changes import create_pack
from tests.companion.device.fake_stick import FakeStick
from tests.journeys.steps import NAMES, lay, new_game, sit_down
from tests.journeys.teaching import asked_for, idle, in_rows, keep, show, take
from tests.strange_pack import paint, shows, write_pack
from vision.pictures import load

FAN_STEP = 85
"""These cards are a third larger than the simulated table's usual ones, and so is their fan."""


@pytest.fixture
def table(home, tmp_path):
    save_table(home, TableSetUp(done=True, corners=SLANTED))
    setting = Setting(size=(1536, 864), card_length=240, cloth="wood", corners=SLANTED)
    with SimulatedTable(write_pack(tmp_path / "theirs", "cinderella"), setting=setting) as table:
        yield table


def rows(faces):
    return in_rows(faces, step=(0.12, 0.25), start=(0.38, 0.25))


def test_a_pack_never_seen_is_taught_from_a_slanted_camera_and_scores_a_hand(start, home, table):
    app = start(table.open_camera)
    for label in ("Packs", "Teach your pack", "Cinderella", "The same picture"):
        app.tap(label)

    # The first two cards are in each other's place, the third is upside down, and a lamp shines on the fifth.
    asked = asked_for(app)
    laid = rows([asked[1], asked[0], None, *asked[3:]]) + card(asked[2], 0.62, 0.25, 180)
    table.light = Light(glare=(0.5, 0.5, 0.03, 0.9))
    take(app, table, laid)
    assert app.shows("Glare")
    for label in ("Card 1", "Swap", "Card 2", "Card 3", "Turn", "Turn", "Done", "Card 5", "Retake"):
        app.tap(label)
    show(app, table, [thing for thing in laid if thing.look != asked[4]] + card(asked[4], 0.8, 0.5))
    app.tap("Take it")
    idle(app)
    keep(app)

    app = start(table.open_camera)
    for label in ("Packs", "My Cinderella", "Go on teaching"):
        app.tap(label)
    table.light = Light()
    take(app, table, rows(asked_for(app)))
    keep(app)
    assert app.shows("My Cinderella is ready")
    pack = open_pack("My Cinderella", home)
    assert [face for face in pack.description.ids if not shows(load(pack.picture(face)), face)] == []

    show(app, table, [])
    for label in ("OK", "Back", "Back"):
        app.tap(label)
    new_game(app, "Cinderella", NAMES[:4])
    app.until(lambda: app.shell.vision.view)
    for seat, face, place, points in (
        (0, "clock", (0.5, 0.82, 0), 20),
        (2, "coach", (0.5, 0.18, 180), 5),
        (0, "bruno", (0.28, 0.82, 0), 21),
    ):
        table.lay(seat, fan(face, *place, step=FAN_STEP))
        app.until(lambda seat=seat, points=points: app.match.state.scores[seat] == points)
    table.lay(0, fan("palace", 0.72, 0.82, step=FAN_STEP))
    app.until(lambda: app.match.state.finished)
    # Clock 10, Bruno 1, Palace 7, Cinderella 10 and 5 for going out.
    assert app.match.state.totals == (33, 0, 5, 0)


def test_a_card_that_was_not_found_is_outlined_by_hand(start, home, table):
    keep_pictures(create_pack("Mine", "cinderella", home), [("clock", paint("old"))])
    app = start(table.open_camera)
    for label in ("Packs", "Mine", "Clock", "Teach it again"):
        app.tap(label)
    take(app, table, card("clock", 0.3, 0.4, 10))
    due = np.array(app.shell.screen.capture.shots[0].corners)
    for label in ("Card 1", "Corners"):
        app.tap(label)
    picture = app.shell.screen.picture
    corner = picture.on_screen(due[0])
    app.drag(corner, (corner[0] + 60, corner[1] - 60))
    assert np.linalg.norm(picture.corners - due, axis=1).round().astype(bool).tolist() == [
        True,
        False,
        False,
        False,
    ]
    app.tap("Whole table")
    app.tap(picture.on_screen(due.mean(axis=0) + 9))
    for number in range(4):
        app.drag(picture.on_screen(picture.corners[number]), picture.on_screen(due[number]))
    app.tap("Done")
    keep(app)
    assert [shows(load(path), "clock") for path in open_pack("mine", home).faces["clock"]] == [True]


def test_a_check_finds_a_lost_card_and_its_replacement_goes_on_a_stick(
    start, home, table, tmp_path, monkeypatch
):
    stick = FakeStick(tmp_path, monkeypatch)
    stick.plug_in()
    pack = create_pack("Mine", "cinderella", home)
    keep_pictures(pack, [(face, paint(face)) for face in pack.description.ids])
    cards = [face.id for face in pack.description.faces for _ in range(face.copies)]
    cards.remove("coach")
    app = start(table.open_camera)
    for label in ("Packs", "Mine", "Check the cards"):
        app.tap(label)
    for batch, tally in ((cards[:22], "22 of 44"), (cards[22:], "43 of 44")):
        show(app, table, in_rows(batch, 8, (0.11, 0.27), (0.11, 0.22)))
        app.tap("Count these")
        idle(app)
        assert app.shows(tally)
    app.tap("No more cards")
    assert {"Coach", "1 missing"} <= set(app.words())
    for label in ("Remember this", "Print them", "Save on a USB stick"):
        app.tap(label)
    app.until("The PDF is saved")
    assert [path.name for path in stick.root.rglob("*.pdf")] == ["mine replacements 1.pdf"]
    pack = open_pack("mine", home)
    assert (pack.missing, len(pack.faces["coach"])) == ({}, 2)


def test_a_lost_misfitz_card_leaves_its_renamed_figure_out_of_a_new_game(start, home):
    app = start()
    for label in ("Packs", "Printable Misfitz", "The King"):
        app.tap(label)
    app.type("Rex")
    for label in ("Rex's body", "It is lost", "Back"):
        app.tap(label)
    assert app.words().count("Take out") == 2
    app.tap("Back")
    app.tap("Back")
    new_game(app, "Fairy Legend Misfitz", NAMES[:2])
    assert list(app.match.state.options.without) == ["queen-of-hearts-2"]


def test_with_no_camera_teaching_says_why_and_leaves_no_empty_pack(start, home):
    app = start()
    for label in ("Packs", "Teach your pack", *["Fairy Legend Misfitz"] * 2, "Take the picture"):
        app.tap(label)
    app.until("The camera is turned off")
    for label in ("OK", "Back", "Back"):
        app.tap(label)
    assert all(pack.ours for pack in list_packs(home))


def test_a_game_goes_on_after_its_pack_is_deleted(start, home):
    keep_pictures(create_pack("Mine", "cinderella", home), [("clock", paint("clock"))])
    app = start()
    sit_down(app, "cinderella", pack="mine")
    lay(app, "Ann", "Clock")
    app.shell.go_home()
    app.settle()
    for label in ("Packs", "Mine", "Delete", "Delete it"):
        app.tap(label)
    assert not app.shows("Mine")
    assert start().match.state.scores == (20, 0, 0, 0)


def test_a_cut_off_picture_leaves_the_camera_on_and_is_taught_again_during_the_game(start, home, table):
    pack = create_pack("Granny", "cinderella", home)
    pack = keep_pictures(pack, [(face, paint(face)) for face in ("clock", "coach")])
    pack.picture("coach").write_bytes(pack.picture("coach").read_bytes()[:2000])
    app = start(table.open_camera)
    sit_down(app, "cinderella", pack="granny")
    assert app.shows("A picture of Coach in Granny is damaged")
    app.until(lambda: app.shell.vision.view)
    app.tap("Teach again")
    take(app, table, rows(["coach"]))
    keep(app)
    assert app.screen == "CinderellaTable" and set(app.shell.vision.faces) == {"clock", "coach"}
