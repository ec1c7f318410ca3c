import csv
import io
import json
import subprocess
import sys

import pytest

from companion.cli.games import export
from companion.cli.installed import GAMES
from companion.data.match import Match
from companion.data.record import parse_record
from companion.data.store import PlayMode, Store
from companion.errors import CompanionError
from companion.games.cinderella.rules.model import Lay
from companion.rules.moves import Adjust, End, Header, Pass
from tests.companion.data.disks import full_disk
from tests.companion.data.folders import change

NAMES = ("=1+1", 'Zoë, "Z"', "007", "[b]Al", "x;=2")


def stored(home):
    match = Match.begin(
        Store(GAMES.rules, home.database), Header("cinderella", NAMES), PlayMode("cinderella")
    )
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


def sheet(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_several_games_or_all_go_in_one_sheet(home, companion):
    stored(home)
    for _ in range(2):
        Match.begin(
            Store(GAMES.rules, home.database), Header("misfitz", ("Ann", "Bo")), PlayMode("misfitz")
        ).play(Pass(1))
    Store(GAMES.rules, home.database).delete(2)
    rows = sheet(companion("export", "--all").stdout)
    assert list(rows[0]) == [
        *("Game", "Date", "Title", "Finished", "Seat", "Player", "Score", "Winner"),
        *("By hand", "Cards left", "Counters", "Hand 1", "Total", "Tricks"),
    ]
    assert [(row["Game"], row["Player"], row["Score"], row["Winner"], row["Hand 1"]) for row in rows] == [
        ("1", "'=1+1", "-3", "no", "0"),
        ("1", 'Zoë, "Z"', "17", "yes", "17"),
        ("1", "'007", "0", "no", "0"),
        ("1", "[b]Al", "0", "no", "0"),
        ("1", "x;'=2", "0", "no", "0"),
        ("3", "Ann", "0", "no", ""),
        ("3", "Bo", "0", "no", ""),
    ]
    assert [(row["Title"], row["Finished"]) for row in rows[4:6]] == [
        ("Cinderella", "yes"),
        ("Fairy Legend Misfitz", "no"),
    ]
    assert sheet(companion("export", 3, 1, 3).stdout) == rows[5:] + rows[:5]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "or --all"),
        ([1, "--all"], "or --all"),
        ([1, 9], "no game 9"),
        (["--all", "-o", "a.jsonl"], "one game"),
    ],
)
def test_a_sheet_that_cannot_be_made_is_one_sentence(home, companion, arguments, cause):
    stored(home)
    done = companion("export", *arguments)
    assert (done.returncode, done.stdout) == (1, "") and cause in done.stderr


def test_a_damaged_game_is_marked_in_a_sheet_of_several(home, companion):
    stored(home), stored(home)
    change(home, "UPDATE edits SET moves = 'junk' WHERE game_id = 1")
    done = companion("export", "--all")
    assert done.returncode == 1 and "Game 1 is damaged" in done.stderr
    assert {row["Game"]: row["Damage"] for row in sheet(done.stdout)} == {
        "1": "None of its 3 moves can be read.",
        "2": "",
    }


def test_an_exported_record_replays_to_the_same_game(home, companion):
    match = stored(home)
    assert parse_record(companion("export", 1).stdout, "export", GAMES.rules).replay() == match.playthrough


def test_an_inferred_move_keeps_its_mark_through_the_store_and_an_export(home, companion):
    match = Match.begin(Store(GAMES.rules, home.database), Header("misfitz", NAMES), PlayMode("misfitz"))
    match.play(Pass(1, by="camera", inferred=True), Pass(2, by="button"))
    text = companion("export", 1).stdout
    assert [json.loads(line).get("inferred") for line in text.splitlines()[1:]] == [True, None]
    assert parse_record(text, "export", GAMES.rules).replay() == match.playthrough
    assert match.state == match.playthrough.until(0).then(Pass(1), Pass(2)).state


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
        export([1], output=path)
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
