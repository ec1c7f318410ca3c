"""Scenes in which a referee could be wrong with no word said. Each ends rightly, or in a question."""

import pytest

from companion.games.cinderella.rules.model import Lay
from companion.games.misfitz.rules.model import Play
from companion.rules.moves import Pass
from tests.companion.games.cinderella import test_referee as test_cinderella
from tests.companion.games.misfitz import test_referee as test_misfitz
from tests.companion.games.misfitz.test_hands_free import FreeTable
from tests.companion.games.misfitz.test_referee import BODY, HEAD, LEGS
from tests.companion.referee.stage import ANN, BO, CY, DI
from vision.facts import BACK
from vision.view import Activity


@pytest.fixture
def cinderella():
    return test_cinderella.Table()


@pytest.fixture
def misfitz():
    table = test_misfitz.Table()
    table.play(HEAD, ANN, rest=5)
    return table


@pytest.mark.parametrize("hands_seen", [True, False])
@pytest.mark.parametrize(
    ("name", "seat", "odd"), [("glass-slipper", CY, 3), ("glass-slipper", CY, 0), ("clock", BO, 0)]
)
def test_a_set_that_is_thrown_in_after_the_sweep_does_not_stay_scored(
    cinderella, name, seat, odd, hands_seen
):
    table = cinderella
    table.play_a_hand()
    table.take(rest=2)
    if hands_seen:
        table.reach(seat, (0.5, 0.5))
    spilt = ["ball-dress", "at-the-ball", "blue-birds"][:odd]
    table.put(
        *table.fan(name, seat),
        *(table.card(each, 0.4 + 0.06 * n, 0.3) for n, each in enumerate(spilt)),
        rest=2.5,
    )
    table.take(rest=20)
    assert (len(table.moves), table.asked, table.referee.notice) == (4, [], None)
    assert bool(table.revised) == (not hands_seen and not odd)


@pytest.mark.parametrize("backs_seen", [True, False])
def test_going_out_after_the_sets_were_turned_down_ends_only_that_hand(backs_seen):
    table = test_cinderella.Table(5)
    for name, seat in (("coach", ANN), ("clock", CY)):
        cards = table.lay(name, seat, rest=4)
        table.cards += [table.card(BACK, *cards[1].centre)] * backs_seen
        table.take(cards, rest=1)
    table.put(rest=5)
    table.lay("palace", ANN, 1, rest=2)
    if not backs_seen:
        table.tap("Ann went out")
        table.answer_truly(Lay(ANN, "coach"), Lay(CY, "clock"), Lay(ANN, "palace"))
    table.wait(20)
    assert (table.match.state.scores[ANN], table.match.state.deals, table.text) == (27, 2, None)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("others", [[], [("clock", CY, 0), ("coach", CY, 1)]])
def test_two_deals_never_merge(cinderella, others, restart):
    table = cinderella
    first = table.put(*table.fan("palace", ANN), rest=5)
    for each in others:
        table.put(*table.fan(*each), rest=5)
    table.take(first, rest=25)
    table.take(rest=30)
    table.put(*table.fan("bruno", DI), rest=2)
    if restart:
        table.restart_app()
    assert (len(table.moves), table.text) == (1 + len(others), "Is anybody out?")
    table.tap("Dealt again")
    table.wait(20)
    assert (table.moves[-2:], table.text) == (["redeal", "lay 3 bruno"], None)


@pytest.mark.parametrize(("x", "y", "arm"), [(0.33, 0.6, None), (0.16, 0.73, ANN)])
def test_a_sets_owner_is_judged_by_true_distance_and_by_the_arm(cinderella, x, y, arm):
    cinderella.put(*cinderella.fan_at("palace", x, y, arm=arm), rest=2)
    assert (cinderella.moves, cinderella.text, {*cinderella.labels[:2]}) == (
        [],
        "Who laid palace?",
        {"Ann", "Bo"},
    )


def test_a_set_that_is_taken_straight_back_is_unplayed_aloud(cinderella):
    cinderella.put(*cinderella.fan("clock", BO), rest=5)
    cinderella.take(cinderella.put(*cinderella.fan("palace", ANN), rest=0.8), rest=2)
    assert (cinderella.moves, cinderella.revised) == (
        ["lay 1 clock"],
        ["Taken back: This no longer counts: Ann lays palace for 7."],
    )


@pytest.mark.parametrize("face", [HEAD, BODY])
def test_a_card_that_is_taken_straight_back_is_unplayed_aloud_and_can_be_played_again(face):
    table = test_misfitz.Table()
    before = [f"play 0 {HEAD}"] * (face == BODY)
    for _ in before:
        table.play(HEAD, ANN, rest=5)
    card = table.play(face, len(before), rest=0.2)
    table.reach(len(before), card[0].centre, rest=0)
    table.take(card, rest=2)
    assert (table.moves, len(table.revised), table.asked) == (before, 1, [])
    table.play(face, len(before))
    assert table.moves == [*before, f"play {len(before)} {face}"]


def test_a_forgotten_press_does_not_give_away_the_card_of_an_unclear_arm():
    table = FreeTable(play_mode={"hands_free": False})
    table.play(BODY, BO, rest=2)
    table.pass_(CY)
    table.wait(2)
    table.play(LEGS, None)
    assert table.moves[2:] == ["pass 2", f"play 3 {LEGS}"]


@pytest.mark.parametrize("arm", [DI, None])
def test_a_shared_press_made_as_the_next_player_reaches_in_is_a_pass_before_her_card(misfitz, arm):
    misfitz.play(BODY, BO, rest=2)
    misfitz.stir(Activity.HAND)
    misfitz.press()
    misfitz.wait(0.6)
    misfitz.play(LEGS, arm)
    assert (misfitz.moves[2:], misfitz.asked) == (["pass 2", f"play 3 {LEGS}"], [])


@pytest.mark.parametrize("reading_s", [0, 1])
def test_a_press_between_two_cards_that_are_read_together_is_one_pass(reading_s):
    table = test_misfitz.Table(3)
    table.press()
    table.play(HEAD, BO, rest=5)
    table.stir(Activity.READING)
    table.press()
    table.wait(reading_s)
    table.put(table.part(BODY, CY), table.part(LEGS, BO), rest=1.5)
    table.reach(BO, table.cards[-1].centre, rest=0)
    table.take(rest=8)
    table.answer_truly(Pass(ANN), Play(BO, HEAD), Play(CY, BODY), Pass(ANN), Play(BO, LEGS))
    assert table.moves[2:] == [f"play 2 {BODY}", "pass 0", f"play 1 {LEGS}"]


@pytest.mark.parametrize(("arm", "passes"), [(CY, ["pass 1"]), (DI, ["pass 1", "pass 2"])])
def test_two_presses_in_a_fifth_of_a_second_are_one_pass_unless_the_table_shows_two(misfitz, arm, passes):
    for delay in (0, 0.2):
        misfitz.referee.press(None, at=misfitz.now + delay)
    assert misfitz.moves[1:] == ["pass 1"]
    misfitz.wait(2)
    misfitz.play(BODY, arm)
    assert (misfitz.moves[1:], misfitz.asked) == ([*passes, f"play {arm} {BODY}"], [])


def test_an_undo_with_a_card_in_doubt_can_be_redone():
    table = test_misfitz.Table(2)
    table.play(HEAD, ANN, rest=5)
    table.press()
    table.play(BODY, None, sure=False)
    table.wait(1.5)
    stored = table.moves
    table.match.undo()
    undone = table.moves
    table.wait(10)
    assert table.moves == undone
    table.match.redo()
    assert table.moves == stored
    table.wait(10)
    assert BODY in table.match.state.played


def test_a_question_and_the_doubt_behind_it_survive_a_restart(misfitz):
    misfitz.play(BODY, ANN, rest=7)
    asked = misfitz.referee.question, misfitz.referee.confidence
    misfitz.restart_app()
    misfitz.wait(3)
    assert misfitz.text == f"Who played {BODY}?"
    assert (misfitz.referee.question, misfitz.referee.confidence) == asked
    misfitz.answer_truly(Play(ANN, HEAD), Pass(BO), Play(CY, BODY))
    assert misfitz.moves[1:] == ["pass 1", f"play 2 {BODY}"]


def test_an_open_fine_survives_a_restart(misfitz):
    misfitz.take(misfitz.play(LEGS, BO, rest=2))
    misfitz.restart_app()
    misfitz.wait(2)
    misfitz.tap("Bo pays 2")
    assert (misfitz.moves[1:], misfitz.text) == (["wrong-card 1"], None)


def test_a_record_that_changed_while_no_referee_watched_stands(misfitz):
    misfitz.play(BODY, CY, rest=2)
    misfitz.referee.close()
    misfitz.match.correct(1, 3, [Play(BO, BODY)])
    misfitz.restart_app()
    misfitz.wait(10)
    assert (misfitz.moves[1:], misfitz.asked) == ([f"play 1 {BODY}"], [])


def test_a_correction_loses_no_press_that_is_waiting(misfitz):
    misfitz.play(BODY, BO, rest=0.5)
    misfitz.stir(Activity.HAND, 0.8, 0.8)
    misfitz.press(BO, long=True)
    misfitz.press(CY)
    misfitz.put(rest=10)
    assert misfitz.moves[1:] == [f"play 1 {BODY} drawn", "pass 2"]


def test_the_last_deals_sets_are_not_scored_again_after_a_restart(cinderella):
    for name, seat in (("palace", ANN), ("clock", CY), ("palace", BO)):
        cinderella.put(*cinderella.fan(name, seat), rest=5)
    cinderella.tap("It is a new deal")
    moves = cinderella.moves
    cinderella.restart_app()
    cinderella.wait(20)
    assert cinderella.moves == moves


def test_a_first_set_that_came_early_and_lay_there_is_not_taken_back(cinderella):
    cinderella.play_a_hand()
    cinderella.take(rest=8)
    cinderella.take(cinderella.put(*cinderella.fan("palace", CY), rest=60), rest=10)
    assert (cinderella.moves[4:], cinderella.text) == (["lay 2 palace"], "Is anybody out?")
