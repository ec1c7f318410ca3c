import pickle
from dataclasses import replace
from functools import cache
from itertools import pairwise

import cv2
import numpy as np
import pytest

from companion.cli.installed import GAMES
from companion.demo.lively import Liveliness, LivelyTable
from companion.demo.players import CAREFREE, Habits
from companion.demo.scene import DrawnArm, Scene, Setting
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import CARD_LENGTH, card, distance
from companion.games.misfitz.players.layout import RESERVE
from companion.games.misfitz.rules.model import Play
from companion.packs import open_pack
from companion.rules.moves import Header
from tests.benchmarks.visits_scoring import Reports, score
from tests.true_moves import play_through
from vision.facts import BACK
from vision.view import TableCard, TableView, Visit

SMALL = Setting(size=(576, 324), noise=0, cloth="linen")
TABLES = ("cinderella", 5), ("misfitz", 6)
OPTIONS = {"cinderella": {"hands": 2}, "misfitz": {"variant": "alternative"}}


def seated(game, table):
    names = tuple(f"P{seat}" for seat in range(len(table.chairs)))
    return GAMES[game].players(Header(game, names, options=OPTIONS[game]), table, 8, Habits())


@cache
def played(game, seats):
    table = LivelyTable({}, seats, seed=8)
    return table, play_through(seated(game, table))


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_a_whole_game_leaves_the_cards_that_patient_players_would(game, seats):
    table, moves = played(game, seats)
    patient = seated(game, SimulatedTable({}, seats))
    for index in range(len(moves)):
        list(patient.act(index))
    left = sorted(thing.look for thing in table.scene(table.seconds).lying)
    assert left == sorted(thing.look for thing in patient.table.lying)
    assert all(earlier.at <= later.at for earlier, later in pairwise(moves))


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_at_each_visit_a_hand_is_there_and_comes_from_its_own_seat(game, seats):
    table, _ = played(game, seats)
    for visit in table.truth.visits:
        assert 0.399 < visit.arrived - visit.set_out < 0.901
        assert visit.left - visit.arrived > 0.199
        assert table.nearest(visit.entry) == visit.seat
        there = (arm for at in (visit.arrived, visit.left) for arm in table.scene(at).arms)
        assert min(distance(arm.fingertips, visit.fingertips) for arm in there) < CARD_LENGTH / 2


def test_each_played_card_lies_there_when_its_move_is_timed():
    table, moves = played("misfitz", 6)
    plays = [each for each in moves if isinstance(each.move, Play)]
    laid = {(each.face, each.seat) for each in table.truth.cards}
    assert {(each.move.card, each.move.seat) for each in plays} <= laid
    assert all(each.move.card in (thing.look for thing in table.scene(each.at).lying) for each in plays)


def test_one_player_often_sets_out_before_the_last_has_let_go():
    visits = played("misfitz", 6)[0].truth.visits
    handovers = [(first, second) for first, second in pairwise(visits) if first.seat != second.seat]
    assert 0.05 < np.mean([second.set_out < first.left for first, second in handovers]) < 0.5


def test_hands_rest_in_view_from_the_first_frame_and_fidget_without_visiting():
    table = LivelyTable({}, liveliness=Liveliness(resting=1))
    table.wait(20)
    tips = [[arm.fingertips for arm in scene.arms] for _, scene in table.scenes()]
    assert all(0 < along < 1 for tip in tips[0] for along in tip)
    assert all(3 < max(distance(path[0], tip) for tip in path) < 80 for path in zip(*tips, strict=True))
    assert not table.truth.visits


def test_the_seed_decides_the_film_and_later_gestures_leave_it_as_it_was_shown():
    shown, tables = [], [LivelyTable({}, seed=seed) for seed in (3, 3, 4)]
    for number in range(4):
        for table in tables:
            table.lay(number % 2, card("palace", 0.1 + number / 15, 0.85))
            table.take(number % 4, table.lying)
        shown += tables[0].scenes()
    assert shown == list(tables[1].scenes()) != list(tables[2].scenes())


def test_the_camera_is_sent_only_the_recent_past_and_sees_the_same():
    table = LivelyTable({}, 3, seed=8)
    play_through(seated("misfitz", table))
    with table:
        shots = table.open_camera.args[0].load().shots
        sizes = [len(pickle.dumps(shot)) for shot in shots]
        assert all(shot.scene(0) == table.scene(shot.first / 10) for shot in shots)
    assert max(sizes[-20:]) < 2 * max(sizes[:20])


def test_carefree_players_scoop_some_tricks_and_knock_the_reserve_until_it_runs_out():
    table = LivelyTable({}, seed=8)
    players = GAMES["misfitz"].players(Header("misfitz", tuple("ABCD")), table, 8, CAREFREE)
    moves = play_through(players)
    legs = [each.taken - each.let_go for each in table.truth.cards if each.face.endswith("legs")]
    assert 0.1 < np.mean([seconds < 1.1 for seconds in legs]) < 0.6
    bottoms = set()
    for true, state in zip(moves, players.playthrough.states[1:], strict=True):
        lying = table.scene(true.at + 0.01).lying
        pile = [each for each in lying if each.look == BACK and distance(each.place, RESERVE) < 100]
        assert bool(pile) == bool(state.reserve)
        bottoms.update(each.place for each in pile[:1])
    assert not pile and max(distance(place, RESERVE) for place in bottoms) > 20


def test_a_camera_in_another_process_can_film_it(home):
    with LivelyTable(open_pack("cinderella", home).faces, 2, SMALL) as table:
        table.lay(0, card("palace", 0.5, 0.5))
        table.wait(0.5)
        camera = pickle.loads(pickle.dumps(table.open_camera))()
        frames = []
        while not table.shown:
            frames.append(camera.read())
    assert cv2.absdiff(frames[0].small, frames[-1].small)[150:175, 280:296].mean() > 20


def test_a_lifted_arms_shadow_falls_clear_of_it():
    painter, arm = (
        SimulatedTable({}, setting=SMALL).painter,
        DrawnArm(0, (0.5, 2), (0.5, 0.3), shadow=(200, 0)),
    )
    bare, low, high = (
        painter.frame(0, Scene(arms=arms)).small[150, 348, 1]
        for arms in ((), (arm,), (replace(arm, lift=1),))
    )
    assert low == bare
    assert 0.55 < high / bare < 0.8


def test_shake_shifts_the_picture_by_fractions_of_a_pixel():
    painter = SimulatedTable({}, setting=SMALL).painter
    still, shaken = (
        painter.frame(0, Scene(shake=shake)).small for shake in ((0, 0), (1.5 / 576, -0.25 / 324))
    )
    warped = cv2.warpAffine(still, np.array([(1, 0, 1.5), (0, 1, -0.25)]), SMALL.size)
    assert cv2.absdiff(warped, shaken)[3:-3, 3:-3].max() <= 1


def test_the_benchmark_tells_each_kind_of_fault_in_visits():
    table = LivelyTable({}, liveliness=Liveliness(resting=1))
    for seat in range(4):
        table.wave(seat, 0.35 + seat / 10, 0.5)
    right, wrong, seatless, _ = (
        Visit(number, 0, true.set_out, true.left, true.entry, true.fingertips)
        for number, true in enumerate(table.truth.visits)
    )
    rest = table.truth.rests[0]
    visits = (
        *(right, replace(right, id=7), replace(wrong, entry=right.entry), replace(seatless, entry=None)),
        Visit(8, 0, rest.set_out, rest.arrived, None, rest.fingertips),
    )
    reports = Reports()
    for at in (20, 21):
        reports.add(TableView(at, visits=visits))
    each_once = dict.fromkeys(("right", "wrong seat", "no seat", "missed", "false", "to rest"), 1)
    assert score(table, reports, 30).visits == {"due": 4, **each_once}


def test_the_benchmark_tells_each_kind_of_fault_in_cards():
    table = LivelyTable({})
    for seat, face in enumerate(("palace", "clock", "coach")):
        table.lay(seat, card(face, 0.3 + seat / 5, 0.5))
    table.take(0, [thing for thing in table.lying if thing.look == "palace"])
    palace, clock, _ = table.truth.cards
    listed = (
        TableCard(1, "palace", True, (palace.place,) * 4, 0, reach=table.chairs[0].edge),
        TableCard(2, "clock", True, (clock.place,) * 4, 0, reach=table.chairs[0].edge),
        TableCard(3, "bruno", True, ((0.1, 0.1),) * 4, 0),
    )
    reports = Reports()
    reports.add(TableView(palace.let_go + 0.5, listed[:1]))
    reports.add(TableView(palace.taken + 3, listed))
    each_once = dict.fromkeys(("prompt", "late", "missed", "right", "wrong seat", "stale", "never laid"), 1)
    assert score(table, reports, 30).cards == {"due": 3, "listed": 2, **each_once}
