"""Families, and the packs that it is played with."""

from companion.cli.installed import GAMES
from companion.data.table_set_up import TableSetUp, save_table
from companion.demo.scene import SLANTED, Setting
from companion.demo.simulated_table import SimulatedTable
from companion.games.families.cards import header_options
from companion.packs import open_pack
from companion.packs.adding_pictures import keep_pictures
from companion.packs.changes import create_pack, set_missing
from companion.packs.deleting import delete_pack
from companion.packs.description import Edition
from tests.companion.device.fake_stick import FakeStick
from tests.journeys.any_pack import play_filmed, teach_sets
from tests.journeys.steps import NAMES, lay, new_game, sit_down, without_stamps
from tests.journeys.teaching import in_rows, keep, take
from tests.strange_pack import paint, scanner_page, shows, write_scan
from vision.pictures import load

SETTING = Setting(size=(1536, 864), card_length=240, cloth="wood", corners=SLANTED)
SPACING = {"step": (0.12, 0.25), "start": (0.32, 0.25)}


def painted(home, sets, size, alike=False):
    pack = create_pack("Theirs", "families", home, alike=alike, edition=Edition(tuple(sets), size))
    return keep_pictures(pack, [(face, paint(face)) for face in pack.description.ids])


def test_a_pack_of_sets_never_seen_is_taught_and_scores_a_filmed_game(start, home, tmp_path):
    cards = painted(GAMES.home(tmp_path / "shop"), [f"set-{number}" for number in range(1, 5)], 4)
    save_table(home, TableSetUp(done=True, corners=SLANTED))
    with SimulatedTable(cards.faces, setting=SETTING) as table:
        app = start(table.open_camera)
        teach_sets(app, table, list(cards.description.sets.values()), **SPACING)
        app.tap("Set 2")
        app.type("Bun")
        for label in ("Value of Bun", "+5", "Done"):
            app.tap(label)
    app, due, asked = play_filmed(start, home, cards, SETTING, seed=2)
    assert (without_stamps(app.match.playthrough.moves), asked) == (list(due), [])
    assert {move.by for move in app.match.playthrough.moves} == {"camera", "button"}
    assert (app.screen, sum(app.match.state.scores)) == ("WinnerScreen", 9)


def test_sets_that_are_alike_are_taught_from_one_card_each(start, home, tmp_path):
    cards = painted(GAMES.home(tmp_path / "shop"), ["cod", "eel", "ray", "dab", "gar"], 2, alike=True)
    with SimulatedTable(cards.faces, setting=Setting(size=(1536, 864), card_length=240)) as table:
        app = start(table.open_camera)
        for label in ("Packs", "Teach your pack", "Families", "2", "The same picture"):
            app.tap(label)
        take(app, table, in_rows(list(cards.description.sets), **SPACING))
        for label in ("Card 2", "Leave out"):
            app.tap(label)
        keep(app, "Keep 4 of 5")
    pack = open_pack("My Families", home)
    assert (pack.summary, pack.untaught) == ("4 sets of 2", ("back",))
    assert all(
        map(shows, (load(pack.picture(name)) for name in pack.whole_sets), ("cod", "ray", "dab", "gar"))
    )


def test_by_touch_with_our_own_pack_the_light_follows_and_a_set_is_corrected(start):
    app = start()
    new_game(app, "Families", NAMES[:3], "Pack", "Printable Cinderella")
    assert app.leds[:3] == [0, 1, 0]
    app.tap("Turn for Cy")
    assert app.leds[:3] == [0, 0, 1]
    lay(app, "Ann", "Coach")
    app.press(1)
    assert (app.leds[:3], app.match.state.scores) == ([0, 1, 0], (1, 0, 0))
    for label in ("Menu", "Moves", "Ann lays Coach for 1", "Change it", "Who", "Cy", "Apply"):
        app.tap(label)
    assert start().match.state.scores == (0, 0, 1)


def test_a_short_set_is_left_out_and_a_game_outlives_its_pack(start, home):
    pack = set_missing(painted(home, ["cod", "eel", "ray"], 4, alike=True), {"eel": 1})
    app = start()
    sit_down(app, "families", options=header_options(pack), pack=pack.name)
    for label in ("Menu", "How to deal"):
        app.tap(label)
    assert app.shows("Take out Eel.")
    delete_pack(pack.folder, pack.shelf)
    lay(app := start(), "Bo", "Ray")
    assert app.shows("Bo lays Ray")
    lay(app, "Bo", "Cod")
    app.tap("Rematch")
    assert app.match.state.to_lay == ["cod", "ray"]


def test_a_scan_is_named_on_screen_and_its_copy_waits_for_a_stick(start, home, tmp_path, monkeypatch):
    stick = FakeStick(tmp_path, monkeypatch)
    stick.plug_in()
    write_scan(stick.root / "Scan.pdf", [scanner_page("abcdef")])
    app = start()
    for label in ("Packs", "USB stick", "Load a pack", "Scan.pdf", "Families", "2", "Different pictures"):
        app.until(label)
        app.tap(label)
    app.until("Name the cards")
    slips = "Leave out", "Undo", "A new set", "Undo"
    for label in (
        "Name the cards",
        "A new set",
        "A new set",
        *slips,
        "Set 1",
        "Leave out",
        "Set 2",
        "The back",
    ):
        app.tap(label)
    pack = open_pack("scan", home)
    assert all(map(shows, (load(pack.picture(face)) for face in pack.description.ids), "acbef"))

    stick.connect()
    for label in ("Print a copy", "Save on a USB stick"):
        app.tap(label)
    app.until("Plug in a USB stick")
    app.wait(3)
    stick.plug_in()
    app.until("The PDF is saved")
    assert (stick.root / "Companion/print/scan copy 1.pdf").exists()
