import csv
import io
import json
import subprocess
import sys

import pytest

from companion.cli.games import export
from companion.errors import CompanionError
from companion.match import Match
from companion.record import parse_record
from companion.rules.cinderella.model import Lay
from companion.rules.moves import Adjust, End, Header, Pass
from companion.store import PlayMode, Store
from tests.store.disks import full_disk

NAMES = ("=1+1", 'Zoë, "Z"', "007", "[b]Al", "x;=2")


def stored(home):
    match = Match.begin(Store(home.database), Header("cinderella", NAMES), PlayMode("cinderella"))
    match.play(Lay(1, "palace"), Adjust(0, -3), End())
    return match


def test_the_csv_keeps_names_as_text_and_numbers_as_numbers(home, companion, tmp_path):
    stored(home)
    assert companion("export", 1, "-o", tmp_path / "game.CSV").returncode == 0
    data = (tmp_path / "game.CSV").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["Seat", "Player", "Hand 1", "By hand", "Total", "Winner"],
        ["1", "'=1+1", "0", "-3", "-3", "no"],
        ["2", 'Zoë, "Z"', "17", "0", "17", "yes"],
        ["3", "'007", "0", "0", "0", "no"],
        ["4", "[b]Al", "0", "0", "0", "no"],
        ["5", "x;'=2", "0", "0", "0", "no"],
    ]


def test_an_exported_record_replays_to_the_same_game(home, companion):
    match = stored(home)
    assert parse_record(companion("export", 1).stdout, "export").replay() == match.course


def test_an_inferred_move_keeps_its_mark_through_the_store_and_an_export(home, companion):
    match = Match.begin(Store(home.database), Header("misfitz", NAMES), PlayMode("misfitz"))
    match.play(Pass(1, by="camera", inferred=True), Pass(2, by="button"))
    text = companion("export", 1).stdout
    assert [json.loads(line).get("inferred") for line in text.splitlines()[1:]] == [True, None]
    assert parse_record(text, "export").replay() == match.course
    assert match.state == match.course.until(0).then(Pass(1), Pass(2)).state


def test_games_lists_what_is_stored(home, companion):
    assert companion("games").stdout == "" and not home.database.exists()
    stored(home)
    listed = json.loads(companion("games", "--json").stdout)
    assert (listed["id"], listed["players"], listed["winners"]) == (1, list(NAMES), [1])


def test_an_unknown_game_is_one_sentence(companion):
    done = companion("export", 7)
    assert (
        done.returncode == 1 and done.stderr.startswith("There is no game 7") and done.stderr.count("\n") == 1
    )


def test_a_failed_export_leaves_the_earlier_file(home, tmp_path):
    stored(home)
    (path := tmp_path / "game.jsonl").write_text("earlier")
    with full_disk(), pytest.raises(CompanionError, match=r"game\.jsonl cannot be written"):
        export(1, output=path)
    assert path.read_text() == "earlier"


@pytest.mark.parametrize(
    ("command", "cause"), [("export 1 >/dev/full", "no space left on device"), ("games >&-", "it is closed")]
)
def test_a_full_or_closed_output_is_one_sentence(home, command, cause):
    stored(home)
    done = subprocess.run(
        ["sh", "-c", f'"$0" -m companion {command}', sys.executable], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (1, f"Standard output cannot be written: {cause}.\n")
