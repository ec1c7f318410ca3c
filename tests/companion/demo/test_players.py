from collections import Counter

import pytest

from companion.cli.installed import GAMES
from companion.demo.players import Habits, SimulatedPress, Slips
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import Kind
from companion.games.cinderella.rules.model import FINALS, PRIZES, SETS
from companion.games.misfitz.players.layout import POOL
from companion.games.misfitz.rules.model import CARDS, Play, WrongCard, figure_of
from companion.packs.finding import as_shipped
from companion.rules.moves import Header, Pass


def seated(game, number=4, seed=1, habits=None, **options):
    options = GAMES[game].players.options(options, as_shipped(game, GAMES.home()))
    header = Header(game, tuple(f"P{seat}" for seat in range(number)), options=options)
    return GAMES[game].players(header, SimulatedTable({}, number), seed, habits or Habits())


def presses(players):
    cues = (cue for index in range(len(players.playthrough.moves)) for cue in players.act(index))
    return [cue for cue in cues if isinstance(cue, SimulatedPress)]


@pytest.mark.parametrize("game", GAMES.rules)
def test_the_seed_decides_the_game(game):
    assert (
        seated(game).playthrough.moves
        == seated(game).playthrough.moves
        != seated(game, seed=2).playthrough.moves
    )


@pytest.mark.parametrize("number", [3, 4, 5])
def test_cinderellas_sets_lie_nearest_to_those_who_laid_them(number):
    players = seated("cinderella", number, turns="strict")
    assert players.playthrough.state.over
    for index, state in enumerate(players.playthrough.states[1:-1]):
        list(players.act(index))
        lying = Counter((each.look, players.table.nearest(each.place)) for each in players.showing(*SETS))
        assert lying == {(face, state.hand.holder(face)): 3 for face in state.hand.laid}
        assert len(players.showing(*PRIZES)) == len(state.deal.prizes)
        assert not players.showing(*FINALS)


@pytest.mark.parametrize(("number", "variant"), [(2, "standard"), (4, "alternative"), (12, "alternative")])
def test_misfitzs_cards_and_counters_agree_with_the_rules_after_every_move(number, variant):
    players = seated("misfitz", number, variant=variant)
    assert players.playthrough.state.over
    (left, top), _, (right, bottom), _ = POOL
    for index, state in enumerate(players.playthrough.states[1:]):
        list(players.act(index))
        counters = [each for each in players.table.lying if each.kind is Kind.COUNTER]
        assert sum(left < each.x < right and top < each.y < bottom for each in counters) == state.pool
        assert len(counters) == state.pool + sum(max(balance, 0) for balance in state.counters)
        unfinished = {figure_of(card) for card in state.wanted}
        expected = {card for card in state.played if figure_of(card) in unfinished}
        assert {each.look for each in players.showing(*CARDS)} == expected


def test_in_a_gentle_game_cards_come_from_their_holders_with_no_press_and_no_counters():
    players = seated("misfitz", order="holder", deal="all", counters="none")
    playthrough = players.playthrough
    assert playthrough.state.over and presses(players) == []
    assert any(
        move.seat != state.turn for move, state in zip(playthrough.moves, playthrough.states, strict=False)
    )
    assert not [each for each in players.table.lying if each.kind in (Kind.COUNTER, Kind.MAT)]


def test_each_pass_is_a_press_and_each_drawn_card_a_long_one():
    players = seated("misfitz", variant="alternative")
    pressed = (
        move for move in players.playthrough.moves if isinstance(move, Pass) or getattr(move, "drawn", 0)
    )
    assert presses(players) == [SimulatedPress(move.seat, isinstance(move, Play)) for move in pressed]


def test_nobody_presses_to_pass_in_cinderella_when_told_not_to():
    assert presses(seated("cinderella", habits=Habits(press_to_pass=False))) == []


def test_each_slip_is_made_once():
    slipping = seated("misfitz", habits=Habits(slips=Slips(5, 5, 5)))
    careful, careless = (Counter(each.long for each in presses(who)) for who in (seated("misfitz"), slipping))
    assert careful - careless == {False: 1, True: 1}
    assert sum(isinstance(move, WrongCard) for move in slipping.playthrough.moves) == 1
