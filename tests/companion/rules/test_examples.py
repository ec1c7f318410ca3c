import json

import pytest

from companion.cli.installed import GAMES
from companion.data.record import RecordError, parse_record, read_record, record_text
from tests.places import EXAMPLES

WORKED = sorted(EXAMPLES.glob("*.jsonl"))
ILLEGAL = sorted(EXAMPLES.glob("illegal/*.jsonl"))


@pytest.mark.parametrize("path", WORKED, ids=lambda path: path.stem)
def test_a_worked_game_gives_its_result(path):
    expected = json.loads(path.with_suffix(".json").read_text())
    summary = read_record(path, GAMES.rules).replay().summary()
    assert {key: summary[key] for key in expected} == expected
    assert ("turn" in summary) is not summary["over"]


@pytest.mark.parametrize("path", WORKED, ids=lambda path: path.stem)
def test_a_written_record_reads_back_the_same(path):
    playthrough = read_record(path, GAMES.rules).replay()
    assert parse_record(record_text(playthrough), "copy", GAMES.rules).replay() == playthrough


@pytest.mark.parametrize("path", ILLEGAL, ids=lambda path: path.stem)
def test_an_illegal_game_is_refused_with_its_line_and_rule(path):
    last = len(path.read_text().splitlines())
    with pytest.raises(RecordError, match=rf"line {last}: .*\(rule .*\)\.$"):
        read_record(path, GAMES.rules).replay()


def test_replay_reads_the_other_records_after_a_refusal(companion):
    done = companion("replay", ILLEGAL[0], EXAMPLES / "misfitz-tie.jsonl", "--json")
    assert done.returncode == 1
    assert json.loads(done.stdout)["winners"] == [1, 2]
    assert (
        done.stderr == f"{ILLEGAL[0]}: line 2: stepmother is left out of the pack for 3 players (rule 2).\n"
    )


def test_replay_speaks_to_people_without_json(companion):
    done = companion("replay", EXAMPLES / "misfitz-tie.jsonl")
    assert done.stdout.endswith("in tricks: Ann 0, Bo 1, Cy 1. Bo and Cy share the win.\n")
