"""Stretches of lively play, through the real watcher."""

import pytest

from companion.demo.lively import LivelyTable
from companion.demo.scene import Setting
from companion.demo.things import card
from tests.benchmarks.visits import watch
from tests.benchmarks.visits_films import LivelyGame
from tests.benchmarks.visits_scoring import Reports, score
from tests.vision.watching.stage import FACES, NAMES, recogniser
from vision.cards import Recogniser
from vision.watching import Watcher


def check(result):
    visits, cards = result.visits - result.rim_visits, result.cards
    assert visits["right"] >= 0.9 * visits["due"] > 3
    assert result.visits["wrong seat"] == 0
    assert cards["listed"] == cards["due"] > 0
    assert cards["stale"] + cards["never laid"] + cards["wrong seat"] == 0


@pytest.mark.slow
def test_visits_and_cards_get_their_own_seats_though_hands_rest_in_view():
    table = LivelyTable(FACES, 4, Setting(size=(1536, 864), cloth="wood"), seed=3)
    table.wait(1)
    for seat, face in enumerate(NAMES[:4]):
        table.lay(seat, card(face, 0.32 + 0.12 * seat, 0.5))
    table.wait(3)
    watcher, reports = Watcher(recogniser(), card_size=table.card_size), Reports()
    for frame in table.frames():
        if view := watcher.see(frame.at, frame.small, frame.full):
            reports.add(view)
    check(score(table, reports, table.seconds))


def test_a_card_that_fingertips_made_unsure_is_read_again_once_they_have_gone():
    table = LivelyTable(FACES, 2, Setting(size=(1536, 864), cloth="wood"), seed=4)
    table.wait(0.6)
    table.lay(0, card("palace", 0.5, 0.5))
    table.wait(1.5)
    watcher = Watcher(recogniser(), card_size=table.card_size)
    views = [view for frame in table.frames() if (view := watcher.see(frame.at, frame.small, frame.full))]
    palaces = [(each.id, each.sure) for view in views for each in view.cards if each.face == "palace"]
    assert palaces[-1] == (palaces[0][0], True)


@pytest.mark.slow
@pytest.mark.parametrize("number", [0, 3, 6])
def test_a_minute_of_a_lively_game(home, home_with_cache, number):
    game = LivelyGame(number, home)
    check(watch(game, Recogniser.learn(game.pack.faces, home.cache), 60))
