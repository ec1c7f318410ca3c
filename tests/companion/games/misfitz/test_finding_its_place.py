"""Scenes of Misfitz in which the camera misses something, or sees what is not there."""

import pytest

from companion.games.misfitz.rules.model import Play
from companion.referee.evidence import Answered
from companion.referee.facts import Fact
from companion.rules.moves import Pass
from tests.companion.games.misfitz.test_hands_free import RESERVE, FreeTable
from tests.companion.games.misfitz.test_referee import BODY, BODY_2, HEAD, HEAD_2, LEGS, LEGS_2, Table
from tests.companion.referee.stage import ANN, BO, CY, DI
from vision.facts import BACK


def test_the_next_head_shows_that_drawn_legs_were_scooped_before_they_were_read():
    table = FreeTable(pool=False, order="holder")
    table.play(BODY, BO, rest=3)
    table.draw(CY)
    table.scoop(CY)
    for face, seat in ((HEAD_2, CY), (BODY_2, ANN), (LEGS_2, DI)):
        table.play(face, seat, rest=2)
    assert table.since_the_head == (
        [
            f"play 1 {BODY}",
            f"play 2 {LEGS} drawn",
            f"play 2 {HEAD_2}",
            f"play 0 {BODY_2}",
            f"play 3 {LEGS_2}",
        ],
        [],
    )


def test_a_head_that_only_later_cards_show_is_entered_with_a_word():
    table = FreeTable(pool=False, counters="none")
    table.play(BODY, BO, rest=2)
    table.play(LEGS, CY, rest=1)
    table.scoop(CY)
    table.wait(2)
    table.reach(CY, table.part(HEAD_2).centre, rest=2)
    table.play(BODY_2, DI, rest=2)
    table.play(LEGS_2, ANN, rest=1)
    assert table.moves[-3:] == [f"play 2 {HEAD_2}", f"play 3 {BODY_2}", f"play 0 {LEGS_2}"]
    assert (table.referee.notice.text, table.asked) == ("I missed that", [])


def test_a_body_that_is_never_listed_goes_to_the_arm_that_visited_its_place():
    table = FreeTable(pool=False, order="holder")
    table.reach(DI, table.part(BODY).centre, rest=2)
    table.play(LEGS, BO, rest=1)
    table.scoop(BO)
    table.wait(3)
    assert table.since_the_head == ([f"play 3 {BODY}", f"play 1 {LEGS}"], [])


def test_an_answer_about_the_legs_confirms_only_the_legs():
    table = FreeTable(pool=False, order="holder")
    table.play(BODY, None, rest=3, sure=False)
    table.scoop(None)
    table.play(HEAD_2, None, rest=1)

    def doubt(face):
        return next(each.doubt for each in table.referee._context.odds.lays(-1, 99) if each.name == face)

    while table.text != f"Who played {LEGS}?":
        table.tap("We don't know") if table.text else table.wait(1)
        assert table.now < 60
    table.tap("Cy")
    assert doubt(LEGS) < 0.1 and doubt(BODY) > 0.5


def test_a_false_visit_to_the_reserve_is_no_pass_and_a_count_of_the_hand_shows_that_it_was_no_draw():
    table = FreeTable()
    table.draw(BO)
    table.wait(3)
    table.play(BODY, BO, rest=2)
    assert (len(table.moves), table.match.state.pool, table.asked) == (2, table.counters, [])
    dealt = table.match.playthrough.states[0].cards[BO]
    table.referee.log.add(
        Answered((Fact(count="cards", seat=BO, number=dealt - 1),), if_false=0.01, at=table.now)
    )
    table.wait(1)
    assert table.moves[1:] == [f"play 1 {BODY}"]


def test_a_scoop_beside_the_reserve_is_no_draw():
    table = FreeTable()
    table.take(table.cards[1:], rest=0)
    x, y = RESERVE[0] - 0.07, RESERVE[1]
    table.put(table.card(HEAD, x, y - 0.18), rest=2)
    table.put(table.card(BODY, x, y - 0.09, arm=BO), rest=3)
    table.reach(CY, (x + 0.03, y - 0.06), rest=0)
    table.take(table.cards[1:], rest=1.5)
    table.pay(CY, -5)
    table.wait(5)
    assert table.since_the_head == ([f"play 1 {BODY}", f"play 2 {LEGS}"], [])


def test_a_scoop_that_is_reported_late_spoils_no_move_that_came_meanwhile():
    table = FreeTable()
    table.play(BODY, BO, rest=2)
    old = table.cards[1:]
    table.pay(CY, -5)
    table.play(HEAD_2, CY, rest=1)
    table.pay(CY, -3)
    table.pass_(DI)
    table.wait(2)
    table.take(old, rest=8)
    truth = Play(ANN, HEAD), Play(BO, BODY), Play(CY, LEGS), Play(CY, HEAD_2), Pass(DI)
    table.answer_truly(*truth)
    assert table.moves[1:] == [f"play 1 {BODY}", f"play 2 {LEGS}", f"play 2 {HEAD_2}", "pass 3"]


def test_cards_of_a_held_fan_are_no_move_and_no_question():
    table = FreeTable()
    fan = [table.card(face, 0.1 + 0.02 * at, 0.5, arm=BO) for at, face in enumerate((LEGS_2, BODY))]
    table.take(table.put(*fan, rest=3), rest=10)
    assert table.since_the_head == ([], [])


def test_a_question_about_a_held_card_shows_that_card():
    table = Table()
    [held] = table.put(table.card(HEAD, 0.5, 0.92, sure=False, others=[HEAD_2], arm=ANN), rest=4)
    assert (table.text, table.referee.question.card) == ("Which card is this?", held.id)


@pytest.mark.parametrize("piled_by", [CY, DI])
def test_the_pile_that_grows_says_whose_a_trick_is(piled_by):
    table = FreeTable(pool=False, order="holder")
    table.play(BODY, BO, rest=3)
    table.play(LEGS, None, rest=1)
    table.scoop(None)
    table.put(
        table.card(BACK, *(0.5 + (each - 0.5) * 0.9 for each in table.seats[piled_by]), arm=piled_by), rest=10
    )
    assert table.moves[1:] == [f"play 1 {BODY}", f"play {piled_by} {LEGS}"]


@pytest.mark.parametrize(("answer", "passes"), [("2 passes", ["pass 1", "pass 0"]), ("0 passes", [])])
def test_a_round_of_passes_that_may_have_gone_unpressed_is_asked_about(answer, passes):
    table = Table(2)
    table.put(table.card(BACK, *RESERVE))
    table.play(HEAD, ANN, rest=2)
    for seat in (BO, ANN):
        table.reach(seat, RESERVE, rest=1)
    table.play(BODY, BO, rest=8)
    assert table.text == f"How many passes before {BODY}?"
    table.tap(answer)
    assert table.moves == [f"play 0 {HEAD}", *passes, f"play 1 {BODY}"]


def test_a_pause_after_the_first_card_is_not_taken_for_the_end_of_a_game_of_twelve():
    table = Table(12)
    table.play(HEAD, ANN, rest=20)
    assert table.asked == []
