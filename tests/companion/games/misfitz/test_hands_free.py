"""Misfitz with no presses: passes, draws and scoops are worked out from where the hands go."""

import pytest

from companion.games.misfitz.rules.model import Count, WrongCard
from tests.companion.games.misfitz.test_referee import BODY, HEAD, HEAD_2, LEGS, Table
from tests.companion.referee.stage import ANN, BO, CY, DI
from vision import facts

POOL, RESERVE = (0.55, 0.75), (0.7, 0.7)


class FreeTable(Table):
    """Ann has played a head and taken 3."""

    def __init__(self, players=4, *, pool=True, reserve=True, play_mode=None, **options):
        super().__init__(
            players, play_mode={"hands_free": True, "real_counters": pool} | (play_mode or {}), **options
        )
        self.counters = 5 * players
        if pool:
            self.pool_area = ((0.5, 0.7), (0.6, 0.7), (0.6, 0.8), (0.5, 0.8))
            self.pool = facts.Count(self.counters, True)
        self.pile = self.put(self.card(facts.BACK, *RESERVE)) if reserve else []
        self.play(HEAD, ANN, rest=1)
        self.pay(ANN, -3)
        self.wait(4)

    def draw(self, seat):
        self.reach(seat, self.pile[0].centre, rest=0.5)

    def pay(self, seat, amount=1):
        if self.pool_area:
            self.counters += amount
            self.reach(seat, POOL, rest=0.1)
            self.pool = facts.Count(self.counters, True)
            self.wait(0.2)

    def pass_(self, seat):
        self.draw(seat)
        self.pay(seat)

    def scoop(self, seat):
        self.reach(seat, (0.25, 0.55), rest=0)
        self.take([card for card in self.cards if card not in self.pile], rest=1.5)

    @property
    def since_the_head(self):
        return self.moves[1:], self.asked


@pytest.fixture
def table():
    return FreeTable()


def test_a_draw_and_a_payment_are_a_pass_that_is_marked_and_moves_the_turn_at_once(table):
    table.pass_(BO)
    assert (table.since_the_head, table.match.state.turn) == ((["pass 1"], []), CY)
    assert (table.match.playthrough.moves[-1].by, table.match.playthrough.moves[-1].inferred) == (
        "camera",
        True,
    )


def test_a_card_from_the_hand_that_drew_is_a_drawn_one(table):
    table.draw(BO)
    table.wait(2)
    table.play(BODY, BO)
    assert table.since_the_head == ([f"play 1 {BODY} drawn"], [])
    assert table.match.playthrough.moves[-1].inferred


def test_a_card_that_is_laid_beside_the_reserve_is_not_a_drawn_one(table):
    beside = RESERVE[0], RESERVE[1] - 0.1
    table.reach(BO, beside)
    table.put(table.card(BODY, *beside, arm=BO))
    assert table.since_the_head == ([f"play 1 {BODY}"], [])


def test_the_passes_say_who_played_a_card_with_no_arm_or_a_neighbours(table):
    table.pass_(BO)
    table.play(BODY, None, rest=2)
    table.pass_(DI)
    table.play(LEGS, DI, rest=2)
    table.pay(ANN, -5)
    table.wait(10)
    assert table.since_the_head == (["pass 1", f"play 2 {BODY}", "pass 3", f"play 0 {LEGS}"], [])


def test_the_count_alone_shows_a_payment_whose_visit_was_missed(table):
    table.draw(BO)
    table.pool = facts.Count(table.counters + 1, True)
    table.wait(0.3)
    assert table.since_the_head == (["pass 1"], [])


@pytest.mark.parametrize("reserve", [True, False])
@pytest.mark.parametrize("seat", [BO, DI, None])
def test_tidying_the_pool_is_no_move(reserve, seat):
    table = FreeTable(reserve=reserve, deal="half" if reserve else "all")
    table.pay(seat, 0)
    table.wait(10)
    assert (table.since_the_head, table.revised) == (([], []), [])


def test_another_seats_hand_at_the_reserve_is_no_move(table):
    table.draw(DI)
    table.wait(10)
    table.play(BODY, BO, rest=10)
    assert table.since_the_head == ([f"play 1 {BODY}"], [])


@pytest.mark.parametrize("real_counters", [True, False])
def test_dealing_and_staking_are_no_moves(real_counters):
    table = Table(play_mode={"hands_free": True, "real_counters": real_counters})
    table.pool_area = ((0.5, 0.7), (0.6, 0.7), (0.6, 0.8), (0.5, 0.8))
    table.put(table.card(facts.BACK, *RESERVE))
    for arm in (DI, DI, None, DI, None):
        table.reach(arm, RESERVE)
    for seat in range(4):
        table.pool = facts.Count(5 * (seat + 1), True)
        table.reach(seat, POOL, rest=1)
    table.wait(6)
    table.play(HEAD, ANN, rest=10)
    assert (table.moves, table.asked, table.revised) == ([f"play 0 {HEAD}"], [], [])


def test_the_reserve_is_followed_as_it_is_nudged_and_a_trick_is_not_taken_for_it(table):
    for seat, x in ((BO, 0.76), (CY, 0.82)):
        table.take(table.pile)
        table.pile = table.put(table.card(facts.BACK, x, 0.7))
        table.put(table.card(facts.BACK, 0.5, 0.95))
        table.pass_(seat)
    table.reach(DI, (0.5, 0.95))
    table.play(BODY, DI)
    assert table.since_the_head == (["pass 1", "pass 2", f"play 3 {BODY}"], [])


def test_with_the_app_as_the_bank_a_draw_with_no_card_after_it_is_a_pass():
    table = FreeTable(pool=False)
    table.draw(BO)
    table.wait(4)
    assert table.since_the_head == (["pass 1"], [])


def test_a_drawn_card_that_comes_late_takes_that_pass_back_aloud():
    table = FreeTable(pool=False)
    table.draw(BO)
    table.wait(5)
    table.play(BODY, BO, rest=2)
    assert table.moves[1:] == [f"play 1 {BODY} drawn"]
    assert table.revised == [f"Put right: Bo draws and plays {BODY}."]


def test_passes_that_leave_no_sign_come_with_the_card_and_go_with_it():
    table = FreeTable(pool=False, reserve=False, deal="all")
    table.play(BODY, DI)
    assert table.since_the_head == (["pass 1", "pass 2", f"play 3 {BODY}"], [])
    table.match.undo()
    table.wait(10)
    assert table.since_the_head == ([], [])


def test_with_no_sign_and_no_arm_it_waits_and_then_asks():
    table = FreeTable(pool=False, reserve=False, deal="all")
    table.play(BODY, None, rest=3)
    assert table.since_the_head == ([], [])
    table.wait(4)
    assert (table.text, table.labels[0]) == (f"Who played {BODY}?", "Bo")


def test_with_the_reserve_out_of_sight_the_pool_shows_the_passes():
    table = FreeTable(reserve=False)
    table.pay(BO)
    table.play(BODY)
    assert table.since_the_head == (["pass 1", f"play 2 {BODY}"], [])


@pytest.mark.parametrize("button", [None, BO])
@pytest.mark.parametrize("order", ["press draw pay", "draw press pay", "draw pay press"])
def test_a_press_and_its_visits_are_one_pass(table, button, order):
    for deed in order.split():
        table.press(button) if deed == "press" else getattr(table, deed)(BO)
    table.play(BODY, CY, rest=10)
    assert (table.since_the_head, table.revised) == ((["pass 1", f"play 2 {BODY}"], []), [])


def test_a_trick_scooped_as_its_legs_land_goes_to_the_hand_that_takes_five(table):
    table.play(BODY, BO, rest=2)
    table.pass_(CY)
    table.scoop(DI)
    table.pay(DI, -5)
    assert table.since_the_head == ([f"play 1 {BODY}", "pass 2", f"play 3 {LEGS}"], [])
    assert table.match.playthrough.moves[-1].inferred


def test_a_figure_that_goes_with_nothing_taken_is_asked_about(table):
    table.play(BODY, BO, rest=2)
    table.scoop(CY)
    table.wait(12)
    assert table.asked == [f"Who played {LEGS}?"]


def test_an_arm_that_the_pool_contradicts_is_asked_about(table):
    table.play(BODY, BO, rest=2)
    table.play(LEGS, CY, rest=2)
    table.scoop(CY)
    table.pay(CY, -5)
    table.play(HEAD_2, DI, rest=1)
    table.pay(CY, -3)
    table.wait(6)
    table.tap(next(each.label for each in table.referee.question.choices if each.seat == CY))
    assert (table.moves[3:], len(table.revised)) == ([f"play 2 {HEAD_2}"], 1)


def test_a_fine_that_is_paid_is_no_pass(table):
    table.referee.propose(WrongCard(BO))
    table.pay(BO, 2)
    table.wait(10)
    assert table.since_the_head == (["wrong-card 1"], [])


def test_an_undone_pass_is_not_worked_out_again(table):
    table.pass_(BO)
    table.match.undo()
    table.pay(BO, -1)
    table.wait(10)
    assert table.since_the_head == ([], [])


def test_the_last_card_is_not_asked_about_if_all_adds_up_and_play_stops(table):
    table.referee.propose(Count(CY, 1, 1))
    table.draw(BO)
    table.take(table.pile)
    table.pay(BO)
    table.play(BODY, CY, rest=3)
    assert not table.match.state.over
    table.wait(10)
    assert (table.match.state.over, table.asked) == (True, [])


def test_with_more_than_six_players_visits_are_not_evidence():
    table = FreeTable(7, play_mode={"hands_free": False})
    table.pass_(BO)
    table.wait(10)
    assert table.since_the_head == ([], [])


@pytest.mark.parametrize("taken_back", [True, False])
def test_a_fine_that_is_paid_before_it_is_tapped_is_no_pass(taken_back):
    table = FreeTable(reserve=False, deal="all")
    wrong = table.play(LEGS, BO, rest=2)
    table.take(wrong * taken_back)
    table.pay(BO, 2)
    table.wait(5)
    table.tap("Bo pays 2")
    table.take(wrong)
    table.play(BODY, BO, rest=10)
    assert (table.moves[1:], table.text) == (["wrong-card 1", f"play 1 {BODY}"], None)


def test_a_second_press_of_ones_own_button_is_not_a_whole_round_of_passes():
    table = FreeTable(pool=False, reserve=False, deal="all")
    table.press(BO)
    table.press(BO)
    assert table.since_the_head == (["pass 1"], [])


def test_a_shared_press_long_after_a_pass_that_was_seen_is_another_pass(table):
    table.pass_(BO)
    table.wait(30)
    table.press()
    assert table.since_the_head == (["pass 1", "pass 2"], [])


def test_a_press_counts_at_once_however_many_payments_went_unseen(table):
    table.play(BODY, BO, rest=2)
    table.play(LEGS, CY, rest=2)
    table.scoop(CY)
    for seat in (CY, DI, ANN, BO, CY, DI):
        table.press(seat)
        assert table.moves[-1] == f"pass {seat}"


def test_a_head_that_another_hand_moves_is_still_its_players():
    table = FreeTable(variant="alternative")
    table.take(table.play(HEAD_2, BO, rest=1), rest=1.5)
    table.put(table.card(HEAD_2, 0.4, 0.2, arm=CY), rest=10)
    assert table.since_the_head == ([f"play 1 {HEAD_2}"], [])


def test_with_no_counters_the_pool_is_not_checked_and_the_first_choice_settles_a_wrong_card():
    table = FreeTable(counters="none")
    table.play(LEGS, BO, rest=15)
    table.tap(table.labels[0])
    table.wait(15)
    assert (table.moves[1:], table.text, table.referee.notice) == ([], None, None)


def test_a_scoop_is_the_hands_that_began_it_though_the_head_is_missed_much_later(table):
    body = table.play(BODY, BO, rest=5)
    table.reach(CY, (0.25, 0.55), rest=0)
    table.take(body, rest=1)
    table.pay(CY, -5)
    table.wait(2)
    table.scoop(DI)
    table.wait(10)
    assert table.since_the_head == ([f"play 1 {BODY}", f"play 2 {LEGS}"], [])


def test_legs_that_were_paid_for_are_not_taken_back_though_the_rest_is_missed_later(table):
    table.play(BODY, BO, rest=2)
    table.take(table.play(LEGS, CY, rest=1), rest=0)
    table.pay(CY, -5)
    table.wait(5)
    assert (table.since_the_head, table.revised) == (([f"play 1 {BODY}", f"play 2 {LEGS}"], []), [])


def test_the_scoopers_visit_to_a_pool_that_cannot_be_counted_is_enough():
    table = FreeTable(reserve=False, deal="all")
    table.pool = facts.Count(17, False)
    table.play(BODY, BO, rest=5)
    table.scoop(CY)
    table.reach(CY, POOL, rest=10)
    assert table.since_the_head == ([f"play 1 {BODY}", f"play 2 {LEGS}"], [])


def test_a_hand_that_takes_its_prize_before_its_card_is_read_has_not_passed():
    table = FreeTable(reserve=False, deal="all", variant="alternative")
    table.play(BODY, BO, rest=2)
    table.pay(CY, -3)
    table.wait(2)
    assert table.since_the_head == ([f"play 1 {BODY}"], [])


def test_a_missed_visit_does_not_make_the_drawn_card_before_it_look_like_the_last(table):
    table.match.play(Count(BO, 1))
    table.draw(BO)
    table.play(BODY, BO, rest=0.5)
    table.pay(CY)
    table.pass_(DI)
    table.pass_(ANN)
    table.wait(10)
    assert (table.moves[-4:], table.asked) == ([f"play 1 {BODY} drawn", "pass 2", "pass 3", "pass 0"], [])


def test_a_shared_mark_after_the_next_seat_has_drawn_is_for_that_seats_card(table):
    table.play(BODY, BO, rest=1)
    table.draw(CY)
    table.press(long=True)
    table.play(LEGS, CY, rest=3)
    assert table.since_the_head == ([f"play 1 {BODY}", f"play 2 {LEGS} drawn"], [])
