"""`companion trace` on a short film of the simulated table, through the real recogniser."""

import json
from contextlib import closing

import pytest

from companion.cli.installed import GAMES
from companion.cli.trace import trace
from companion.cli.watch import watch
from companion.demo.scene import Setting
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import card, fan
from companion.errors import CompanionError
from companion.packs import pack_or_ours
from hardware.camera import CameraError
from hardware.file_camera import FileCamera
from hardware.mirrored_camera import mirror_image
from tests.films import film_table, write_film

SIZE = 960, 540


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The player on the left lays a card; the one at the top moves it, and takes it."""
    folder = tmp_path_factory.mktemp("trace")
    pack = pack_or_ours(None, "cinderella", GAMES.home(folder))
    (folder / "faces").mkdir()
    (folder / "faces" / "Any Name.png").write_bytes(pack.picture("palace").read_bytes())
    table = SimulatedTable(pack.faces, setting=Setting(size=SIZE, card_length=280))
    first, second = card("palace", 0.3, 0.5), card("palace", 0.7, 0.45)
    table.wait(0.6)
    table.lay(1, first, rest=0.4)
    table.move(2, first, second, rest=0.4)
    table.take(2, second, rest=0.4)
    film_table(table, folder / "film.mp4")
    return folder


def events_of(film, capsys, **options):
    trace(film, faces=film.with_name("faces"), as_json=True, **options)
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_card_that_is_laid_moved_and_taken_gives_its_events_in_the_table_files_units(folder, capsys):
    corners = [[0, 0], [0.8, 0], [0.8, 1], [0, 1]]
    (folder / "table.json").write_text(json.dumps({"format": 1, "done": True, "corners": corners}))
    events = events_of(folder / "film.mp4", capsys, table=folder / "table.json")
    down, up, moved, taken = (event for event in events if event["event"] != "visit")
    assert down == {
        "at": down["at"],
        "event": "down",
        "id": 1,
        "face": "Any Name",
        "sure": True,
        "from": [0, pytest.approx(0.55, abs=0.1)],
    }
    assert up == {"at": up["at"], "event": "up", "id": 1, "face": "Any Name"}
    assert (moved["event"], moved["id"], moved["from"][1], taken["event"], taken["id"]) == (
        "down",
        2,
        0,
        "up",
        2,
    )
    visits = [event for event in events if event["event"] == "visit"]
    assert [visit["reached"][0] for visit in visits] == pytest.approx([0.375, 0.875, 0.875], abs=0.08)
    assert visits[0]["at"] < visits[0]["until"] <= down["at"] < up["at"] <= moved["at"] < taken["at"]


def test_a_cut_off_film_gives_what_was_seen_in_words_and_then_an_error(folder, capsys):
    with closing(FileCamera(folder / "film.mp4")) as camera:
        write_film(folder / "whole.avi", iter(camera.read, None), SIZE)
    whole = (folder / "whole.avi").read_bytes()
    (folder / "cut.avi").write_bytes(whole[: len(whole) * 6 // 10])
    with pytest.raises(CameraError, match=r"cut\.avi is cut off"):
        trace(folder / "cut.avi", faces=folder / "faces")
    assert "card 1 is down: Any Name, from (0.00, 0.5" in capsys.readouterr().out


def test_a_mirrored_film_is_put_right_and_the_set_goes_to_its_own_seat(tmp_path, home, capsys):
    pack = pack_or_ours(None, "cinderella", home)
    (tmp_path / "faces").mkdir()
    (tmp_path / "faces" / "clock.png").write_bytes(pack.picture("clock").read_bytes())
    table = SimulatedTable(pack.faces, setting=Setting(size=SIZE, card_length=280))
    table.wait(0.6)
    table.lay(1, fan("clock", 0.12, 0.5, 90, 100), rest=1.6)
    write_film(tmp_path / "film.mp4", map(mirror_image, table.frames()), SIZE)
    (tmp_path / "taps.jsonl").write_text(json.dumps({"game": "cinderella", "players": list("ABCD")}))
    watch(tmp_path / "film.mp4", tmp_path / "taps.jsonl", faces=tmp_path / "faces")
    out, err = capsys.readouterr()
    assert [(move["seat"], move["set"]) for move in map(json.loads, out.splitlines()[1:])] == [(1, "clock")]
    assert err == "notice: The picture is a mirror image, so it is flipped left to right from here on.\n"


@pytest.mark.parametrize(
    ("film", "options", "cause"),
    [
        ("film.mp4", {"table": "none.json"}, r"none\.json cannot be read: there is no such file"),
        ("film.mp4", {"table": "film.mp4"}, r"film\.mp4 cannot be read"),
        ("film.mp4", {"faces": None}, "either --pack NAME or --faces DIR"),
        ("faces/Any Name.png", {}, "is a picture, not a film"),
    ],
)
def test_bad_input_is_refused_by_name(folder, film, options, cause):
    paths = {name: path and folder / path for name, path in ({"faces": "faces"} | options).items()}
    with pytest.raises(CompanionError, match=cause):
        trace(folder / film, **paths)
