import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.data.table_set_up import (
    TableSetUp,
    default_seats,
    load_table,
    matched_leds,
    read_table,
    save_table,
)
from companion.errors import CompanionError
from hardware.calibration import Calibration

SET_UP = TableSetUp(
    done=True,
    corners=((0.2, 0.1), (0.8, 0.1), (0.95, 0.9), (0.05, 0.9)),
    seating={2: ((0.0, 0.5), (1.0, 0.5))},
    pool=((0.4, 0.4), (0.6, 0.4), (0.6, 0.6), (0.4, 0.6)),
    card_sizes={"Granny’s": 0.09},
    leds=(2, 0, 1),
    landmarks=bytes(range(80)),
    mirrored=True,
    calibration=Calibration("Pi camera", (41.5,) * 48, 1.3),
)


def write(home, content):
    home.root.mkdir(exist_ok=True)
    home.table.write_bytes(content)


def test_seats_start_at_the_bottom_and_go_clockwise_unless_placed():
    assert default_seats(4) == ((0.5, 1), (0, 0.5), (0.5, 0), (1, 0.5))
    assert SET_UP.seats(2) == ((0, 0.5), (1, 0.5))
    assert SET_UP.seats(4) == default_seats(4)


def test_every_seat_has_an_led_of_its_own():
    assert [SET_UP.led_of(seat) for seat in range(5)] == [2, 0, 1, 3, 4]
    assert [SET_UP.seat_of(SET_UP.led_of(seat)) for seat in range(12)] == list(range(12))
    assert matched_leds({1: 0, 2: 4}) == (1, 0, 4, 2, 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_set_up_is_kept_even_through_an_editor(home, encoding):
    assert load_table(home) == (TableSetUp(), None)
    save_table(home, SET_UP)
    write(home, home.table.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_table(home) == (SET_UP, None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"done": tr', "line 1"),
        ("[]", "Expected `object`"),
        ('{"conrers": []}', "conrers"),
        ('{"corners": [[0, 0], [1, 1], [1, 0], [0, 1]]}', "clockwise"),
        ('{"corners": [[0, 0], [1, 0], [1, NaN], [0, 1]]}', "outside the picture"),
        ('{"seating": {"3": [[0, 0]]}}', "3 players have 1 seats"),
        ('{"leds": [1, 1]}', "each number"),
        ('{"card_sizes": {"ours": 0}}', "card_sizes"),
        ('{"calibration": {"cloth": [40]}}', "48 levels"),
        ('{"calibration": {"lens": NaN}}', "lens"),
        pytest.param(" " * 1_000_001, "over 1 MB", id="huge"),
    ],
)
def test_a_broken_file_is_named_and_set_aside(home, content, cause):
    write(home, content.encode())
    table, notice = load_table(home)
    assert table == TableSetUp()
    assert "table.json" in notice
    assert cause in notice
    save_table(home, SET_UP)
    assert load_table(home) == (SET_UP, None)
    assert (home.root / "table.broken.json").read_text() == content
    write(home, b"broken again")
    save_table(home, SET_UP)
    kept = (home.root / name for name in ("table.broken.json", "table.broken-2.json"))
    assert [path.read_text() for path in kept] == [content, "broken again"]


@pytest.mark.parametrize("version", [3, 3.0, "3"])
def test_a_newer_file_is_refused_and_left_untouched(home, version):
    content = json.dumps({"format": version, "shape": "round"}).encode()
    write(home, content)
    assert "newer" in load_table(home)[1]
    with pytest.raises(CompanionError, match="newer"):
        save_table(home, SET_UP)
    assert home.table.read_bytes() == content


def test_a_file_of_format_1_opens_whole_and_is_saved_as_format_2(home):
    released = Path(__file__).with_name("table-format-1.json").read_bytes()
    write(home, released)
    table, notice = load_table(home)
    assert (notice, home.table.read_bytes()) == (None, released)
    save_table(home, table)
    added = {"format": 2, "mirrored": False, "calibration": {"camera": "", "cloth": [], "lens": None}}
    assert json.loads(home.table.read_bytes()) == json.loads(released) | added


def test_a_named_file_must_be_there(tmp_path):
    with pytest.raises(CompanionError, match=r"mine\.json cannot be read: there is no such file"):
        read_table(tmp_path / "mine.json")
    with pytest.raises(CompanionError, match="directory"):
        read_table(tmp_path)


def test_a_flip_keeps_the_table_the_pool_and_the_chairs_and_play_still_goes_clockwise():
    table = TableSetUp(
        corners=((0.1, 0.1), (0.7, 0.2), (0.8, 0.9), (0.0, 0.8)),
        pool=((0.1, 0.4), (0.3, 0.4), (0.3, 0.6), (0.1, 0.6)),
        seating={2: ((0.0, 0.5), (1.0, 0.4)), 3: ((0.4, 1.0), (0.0, 0.3), (0.9, 0.0))},
    )
    flipped = table.flipped(b"new")
    assert (flipped.mirrored, flipped.landmarks) == (True, b"new")
    assert flipped.corners == ((0.3, 0.2), (0.9, 0.1), (1.0, 0.8), (0.2, 0.9))
    assert flipped.pool == ((0.7, 0.4), (0.9, 0.4), (0.9, 0.6), (0.7, 0.6))
    assert flipped.seating == {2: ((1.0, 0.5), (0.0, 0.4)), 3: ((0.6, 1.0), (0.1, 0.0), (1.0, 0.3))}
    assert flipped.flipped(b"") == table

    # These seats were dragged to the players as the mirror showed them.
    by_sight = replace(table, seating={3: ((0.4, 1.0), (0.9, 0.0), (0.0, 0.3))})
    assert by_sight.flipped(b"").seating[3] == flipped.seating[3]


def test_a_folder_that_cannot_be_written_is_one_sentence(home):
    home.root.write_text("a file in the folder's place")
    with pytest.raises(CompanionError, match="cannot be written"):
        save_table(home, SET_UP)
