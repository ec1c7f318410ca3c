"""Each line of released-names.txt is a module, and what release 22e09ae offered in it."""

from importlib import import_module
from pathlib import Path

import pytest

RELEASED = [line.split() for line in Path(__file__).with_name("released-names.txt").read_text().splitlines()]


@pytest.mark.parametrize(
    ("module", "names"), [pytest.param(each[0], each[1:], id=each[0]) for each in RELEASED]
)
def test_a_released_name_can_be_imported(module, names):
    if module.startswith("companion.ui"):
        import_module("tests.journeys.driver")
    found = __import__(module, fromlist=names)
    assert [name for name in names if not hasattr(found, name)] == []


def test_a_program_written_for_the_release_plays_a_move(home):
    from companion.device.fittings import open_fittings
    from companion.eye import Eye, EyeState
    from companion.match import Match
    from companion.packs import open_pack
    from companion.rules.moves import Header
    from companion.settings import Settings
    from companion.sitting import Sitting
    from companion.store import Manner, Store

    match = Match.begin(Store(), Header("misfitz", ("Ann", "Bo")), manner=Manner("misfitz"))
    pack, fittings = open_pack(match.manner.pack, home), open_fittings(Settings())
    sitting = Sitting(match, pack, eye=Eye(None, home), fittings=fittings, clock=lambda: 0.0)
    sitting.resume()
    sitting.referee.press(None)
    fittings.close()
    assert (len(match.course.moves), sitting.eye.state) == (1, EyeState.OFF)
    assert pack.description.tales["aladdin"][0] == pack.description.figure("aladdin-1-head") == "aladdin-1"
    assert pack.description.parts("aladdin-1")[2] == "aladdin-1-legs"
