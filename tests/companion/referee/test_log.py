"""The log of evidence: it is plain data, it replays with no pictures, and older notes still open."""

import json

import pytest

from companion.games.misfitz.rules.model import FIGURES
from companion.referee.belief import Belief
from companion.referee.notes import log_lines, read_log
from tests.companion.games.cinderella import test_referee as test_cinderella
from tests.companion.games.misfitz import test_referee as test_misfitz
from tests.companion.games.misfitz.careless import CarelessMisfitz
from tests.companion.games.misfitz.test_referee import BODY, HEAD
from tests.companion.referee.careless_sets import CarelessCinderella, CarelessFamilies
from tests.companion.referee.stage import ANN, CY, DI

TABLES = {
    "misfitz": lambda: CarelessMisfitz(7, 3, real_counters=False, presses=True, without=list(FIGURES[8:])),
    "cinderella": lambda: CarelessCinderella(7, 4),
    "families": lambda: CarelessFamilies(7, 3),
}


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize("effort", [float("inf"), 50])
def test_the_lines_of_a_report_give_the_same_game_and_the_same_odds(game, effort):
    table = TABLES[game]()
    table.play()
    referee = table.referee
    header, *lines = map(json.loads, log_lines(referee.log.entries).splitlines())
    log, belief = (
        read_log(lines, referee.explainer),
        Belief(referee.explainer, table.match.playthrough.states[0]),
    )
    calls = next(number for number in range(1, 10**6) if belief.follow(log, effort))
    assert (header, calls > 1) == ({"format": 2}, effort == 50)
    assert belief.odds.leader.state.scores == table.truth.state.scores
    assert belief.odds.confidence(table.match.state) == referee.confidence


def test_a_tap_does_not_wait_for_a_long_log_to_be_read_again():
    table = CarelessMisfitz(3, 3, without=list(FIGURES[8:]))
    table.deal()
    for _ in range(15):
        table.take_turn()
    table.wait(3)
    table.referee.close()
    table._open(table.match)
    table.referee.limit_effort(100)
    moves = len(table.moves)
    table.referee.press(None)
    assert len(table.moves) == moves + 1 and not table.referee.settled
    table.wait(60)
    assert table.referee.settled and len(table.moves) >= moves


def resume(table, notes):
    """As the release before left them."""
    table.referee.close()
    table.match.keep_notes({"format": 1, **notes})
    table.restart_app()
    table.wait(8)


def test_a_card_and_a_press_that_waited_in_notes_of_format_1_are_played():
    table = test_misfitz.Table()
    table.play(HEAD, ANN, rest=5)
    table.cards.append(table.part(BODY))
    card = {
        "id": 2,
        "face": BODY,
        "sure": True,
        "corners": [[0.2, 0.4]] * 4,
        "since": 5.3,
        "reach": [0.5, 0.0],
    }
    waiting = [
        {
            "type": "Laid",
            "face": BODY,
            "arm": [2],
            "card": card,
            "ms": 30.0,
            "id": 2,
            "at": 5.21,
            "sight": {},
        },
        {"type": "Pressed", "seat": None, "id": 3, "at": 7.31, "sight": {}, "by": "button"},
    ]
    resume(table, {"evidence": waiting, "place": [1, 1]})
    table.answer_truly(*table.match.playthrough.moves[:1], test_misfitz.Pass(1), test_misfitz.Play(CY, BODY))
    assert table.moves[1:] == ["pass 1", f"play 2 {BODY}", "pass 3"]
    assert table.match.notes["format"] == 2


def test_sets_that_waited_in_notes_of_format_1_are_asked_about():
    table = test_cinderella.Table()
    table.lay("clock", CY)
    table.cards += table.fan_at("palace", 0.2, 0.8) + table.fan("coach", DI)
    waiting = [
        {
            "type": "SetLaid",
            "name": "palace",
            "gaps": [0.07, 0.0, 0.35, 0.7],
            "id": 2,
            "at": 3.411,
            "sight": {},
        },
        {
            "type": "SetLaid",
            "name": "coach",
            "gaps": [0.61, 1.33, 0.61, 0.0],
            "id": 3,
            "at": 5.511,
            "sight": {},
        },
    ]
    resume(table, {"evidence": waiting, "place": [1, 1]})
    assert table.text == "Who laid palace?"
    table.tap("Ann")
    assert table.moves == ["lay 2 clock", "lay 0 palace", "lay 3 coach"]


def test_an_undone_set_in_notes_of_format_1_stays_undone():
    table = test_cinderella.Table()
    table.cards = table.fan("palace", ANN)
    resume(table, {"marks": [{"face": "palace", "place": [x, 0.875]} for x in (0.47, 0.5, 0.53)]})
    assert (table.moves, table.asked) == ([], [])


@pytest.mark.parametrize("begun", [False, True])
def test_a_table_that_notes_of_format_1_call_cleared_is_in_the_next_hand(begun):
    table = test_cinderella.Table()
    table.play_a_hand()
    table.take(rest=20)
    if begun:
        table.lay("clock", CY)
    resume(table, {"cleared": 2})
    table.lay("palace", DI)
    assert (table.moves[4:], table.asked) == (["lay 2 clock"] * begun + ["lay 3 palace"], [])
