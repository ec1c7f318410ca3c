import pytest

from companion.cli.installed import GAMES
from companion.data.record import MOST_BYTES, MOST_MOVES, RecordError, read_record

HEADER = (
    '{"format": 1, "game": "cinderella", "players": ["Zoë", "Bo", "Cy"], "options": {"prince": "lapses"}}'
)
LAY = '{"move": "lay", "seat": 0, "set": "palace", "by": "camera", "at": 1.5}'
CLEAN = f"{HEADER}\n{LAY}\n"


@pytest.fixture
def read(tmp_path):
    def read(data):
        (path := tmp_path / "game.jsonl").write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_record(path, GAMES.rules).replay()

    return read


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        f"\n  \n{HEADER}  \n\n\t{LAY}",
        f"{HEADER}\n\ufeff{LAY}\n",
        CLEAN.replace("palace", "PALACE").replace("cinderella", "Cinderella").replace("lapses", "Lapses"),
        CLEAN.replace('"move": "lay"', '"Move": "Lay"')
        .replace("camera", "Camera")
        .replace("prince", "PRINCE"),
        CLEAN.replace('"seat": 0', '"seat": 0.0'),
    ],
)
def test_a_record_as_people_save_it_reads_like_the_clean_one(read, saved):
    playthrough = read(saved)
    assert playthrough == read(CLEAN)
    assert (playthrough.state.names[0], playthrough.state.scores) == ("Zoë", (17, 0, 0))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LAY[:-9], "not one JSON object"),
        ("[1, 2]", "JSON object"),
        ('{"move": "dance"}', "no move called 'dance'"),
        ('{"move": "play", "seat": 0, "card": "aladdin-1-head"}', "no move called 'play'"),
        ('{"move": "lay", "seat": 0, "set": "castle"}', "no set called 'castle'"),
        ('{"move": "lay", "seat": 0}', "missing required field `set`"),
        ('{"move": "pass", "seat": "0"}', "Expected `int`, got `str` - at `..seat`"),
        ('{"move": "pass", "seat": true}', "Expected `int`, got `bool`"),
        ('{"move": "pass", "seat": -1}', "no seat -1"),
        ('{"move": "pass", "seat": 0, "seat": 1}', "'seat' is given twice"),
        ('{"move": "lay", "seat": 0, "set": "coach", "final": "lucifer"}', "unknown field `final`"),
        ('{"move": "pass", "seat": 0, "at": NaN}', "NaN is not a number"),
        ('{"move": "pass", "seat": 0, "at": 1e999}', "1e999 is not a number"),
        ('{"move": "pass", "seat": 0, "by": "magic"}', "'magic' - at `..by`"),
        ('{"move": "lay", "seat": 0, "set": "\\ud800"}', "half of a character"),
        ('{"move": ' + "[" * 5000 + "]" * 5000 + "}", "nested|no move called"),
        ('{"move": "pass", "seat": ' + "9" * 6000 + "}", "too long"),
        (" " * 10 + "x" * 30_000, "at most 20,000 characters"),
        (HEADER, "second"),
        ('{"move": "lay", "seat": 9, "set": "coach", "aside": true}', "no seat 9"),
        ('{"move": "lay", "seat": 1, "set": "castle", "aside": true}', "no set called 'castle'"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_line_is_named_with_its_cause(read, line, cause):
    with pytest.raises(RecordError, match=f"game.jsonl: line 3: .*({cause})") as refusal:
        read(f"{HEADER}\n\n{line}\n")
    assert len(str(refusal.value)) < 400


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "is empty"),
        (LAY, "line 1: the record must begin with a header"),
        (CLEAN.replace('"format": 1', '"format": 2'), "line 1: format 2 is from a newer Companion"),
        (CLEAN.replace("cinderella", "snap"), "line 1: there is no game called 'snap'"),
        (CLEAN.replace('"Bo"', '" "'), "line 1: every player needs a name"),
        (CLEAN.replace('"Bo"', "2"), "line 1: Expected `str`, got `int` - at `..players"),
        (CLEAN.encode("cp1252"), "line 1 is not UTF-8"),
        (CLEAN + " " * MOST_BYTES, "larger than a record may be"),
        (CLEAN + "{}\n" * MOST_MOVES, "more moves than a record may have"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_is_no_record_is_refused(read, data, cause):
    with pytest.raises(RecordError, match=cause):
        read(data)


def test_the_first_fault_in_the_file_is_the_one_that_is_named(read):
    with pytest.raises(RecordError, match="line 3: Zoë has already laid"):
        read(f"{CLEAN}{LAY}\nnonsense\n")


def test_repeated_names_are_told_apart(read):
    header = HEADER.replace('"Zoë", "Bo", "Cy"', '"Al", "{who}", "AL", "Al 2"')
    names = read(header).state.names
    assert names == ("Al 1", "{who}", "AL 3", "Al 2")
