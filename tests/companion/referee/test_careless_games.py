"""Whole games by players who forget, fumble and scoop, under a poor camera. `make bench` plays thousands."""

import pytest

from companion.games.misfitz.rules.model import FIGURES
from tests.companion.games.misfitz.careless import CarelessMisfitz
from tests.companion.referee.careless import CarelessTable
from tests.companion.referee.careless_sets import CarelessCinderella, CarelessFamilies

BANK = {"real_counters": False, "presses": True}


@pytest.fixture(autouse=True)
def true_answers(monkeypatch):
    monkeypatch.setattr(CarelessTable, "wrong_answers", 0)


def ends_rightly(table):
    result = table.play()
    return result.exact and not result.early and result.claimed > 0.8


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {}),
        (4, {"variant": "alternative"}),
        (6, {"draw": "waits"}),
        (3, BANK),
        (4, {"order": "holder"}),
        (3, {"counters": "none"}),
    ],
)
def test_misfitz_ends_on_the_true_score(players, options):
    assert ends_rightly(CarelessMisfitz(players, players, without=list(FIGURES[12:]), **options))


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("game", [CarelessCinderella, CarelessFamilies])
def test_a_game_of_sets_ends_on_the_true_score(game, players):
    assert ends_rightly(game(players, players))
