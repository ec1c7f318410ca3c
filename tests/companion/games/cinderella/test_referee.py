from dataclasses import replace

import pytest

from companion.games.cinderella.rules.model import Lay, Redeal
from companion.rules.moves import IllegalMove, Pass
from tests.companion.referee.stage import ANN, BO, CY, DI, Stage
from vision.view import Activity


class Table(Stage):
    def __init__(self, players=4, **options):
        super().__init__("cinderella", players, **options)

    def fan(self, name, seat, row=0, cards=3, **how):
        """A seat's sets lie side by side along its edge."""
        x, y = self.seats[seat]
        out_x, out_y = x - 0.5, y - 0.5
        along = (0, 0.36, -0.36)[row]
        return self.fan_at(
            name, 0.5 + 0.75 * out_x - along * out_y, 0.5 + 0.75 * out_y + along * out_x, cards, **how
        )

    def fan_at(self, name, x, y, cards=3, **how):
        return [self.card(name, x + 0.03 * (place - 1), y, **how) for place in range(cards)]

    def lay(self, name, seat, row=0, rest=1, **how):
        """A hand that is not there yet takes a moment to come."""
        self.wait(0 if self.unsettled else 1)
        return self.put(*self.fan(name, seat, row, arm=seat, **how), rest=rest)

    def play_a_hand(self):
        self.lay("palace", ANN)
        self.lay("clock", BO)
        self.lay("coach", ANN, 1)
        self.lay("bruno", ANN, 2)

    def bring_bo_to_a_last_set_with_no_prize(self):
        """Ann has Cinderella and Cy the Prince."""
        self.lay("palace", ANN)
        self.lay("clock", CY)
        self.lay("coach", CY, 1)
        self.lay("bruno", BO)
        self.lay("ball-dress", BO, 1)


@pytest.fixture
def table():
    return Table()


def test_a_set_is_scored_at_once_for_the_seat_where_it_lies(table):
    table.put(*table.fan("palace", CY), rest=0)
    assert table.match.playthrough.moves == (Lay(CY, "palace", by="camera", at=0.3, ms=30.0),)
    assert table.match.state.scores[CY] == 17


def test_a_nudged_set_is_one_move(table):
    cards = table.lay("palace", ANN)
    table.take(cards)
    table.lay("palace", ANN, 1)
    table.wait(10)
    assert (table.moves, table.asked) == (["lay 0 palace"], [])


def test_a_set_laid_a_card_at_a_time_is_one_move(table):
    for card in table.fan("palace", BO):
        table.put(card, rest=4)
    assert (table.moves, table.asked) == (["lay 1 palace"], [])


def test_backs_prizes_and_stray_finals_are_neither_moves_nor_questions(table):
    table.put(*table.fan("back", ANN), table.card("cinderella", 0.5, 0.5), table.card("lucifer", 0.3, 0.5))
    table.put(table.card("prince", 0.6, 0.5, sure=False, others=["palace"]), rest=10)
    assert (table.moves, table.asked) == ([], [])


def test_the_pair_beside_a_last_set_is_read(table):
    table.bring_bo_to_a_last_set_with_no_prize()
    table.put(*table.fan("glass-slipper", BO, 2), *table.fan_at("lucifer", 0.3, 0.35, 2))
    assert (table.moves[-1], table.asked) == ("lay 1 glass-slipper lucifer", [])


def test_the_pair_may_follow_the_set_with_no_question(table):
    table.bring_bo_to_a_last_set_with_no_prize()
    table.put(*table.fan("glass-slipper", BO, 2), rest=2)
    table.put(*table.fan_at("lucifer", 0.3, 0.35, 2))
    assert (table.moves[-1], table.asked) == ("lay 1 glass-slipper lucifer", [])


@pytest.mark.parametrize(
    ("finals", "x"),
    [([], 0.3), (["lucifer"], 0.3), (["lucifer", "stepmother"], 0.3), (["lucifer"] * 2, 0.85)],
)
def test_a_needed_pair_that_is_not_there_is_asked_for(table, finals, x):
    table.bring_bo_to_a_last_set_with_no_prize()
    shown = [table.card(face, x + 0.03 * place, 0.45) for place, face in enumerate(finals)]
    table.put(*table.fan("glass-slipper", BO, 2), *shown, rest=4)
    assert (table.text, len(table.moves)) == ("Which finals does Bo show?", 5)
    table.tap("ugly-sisters")
    assert table.moves[-1] == "lay 1 glass-slipper ugly-sisters"


def test_the_table_can_answer_the_question_about_finals(table):
    table.bring_bo_to_a_last_set_with_no_prize()
    table.put(*table.fan("glass-slipper", BO, 2), rest=6)
    table.put(*table.fan_at("stepmother", 0.3, 0.35, 2))
    assert (table.moves[-1], table.text) == ("lay 1 glass-slipper stepmother", None)


def test_any_two_finals_do_where_the_players_chose_so():
    table = Table(5, finals="any")
    table.lay("palace", CY)
    table.lay("clock", ANN)
    table.put(
        *table.fan("coach", ANN, 1), table.card("lucifer", 0.45, 0.72), table.card("stepmother", 0.5, 0.72)
    )
    assert table.moves[-1] in ("lay 0 coach lucifer", "lay 0 coach stepmother")


def test_two_sets_that_appear_together_ask_who_has_the_prize_for_the_first(table):
    table.put(*table.fan("palace", ANN), *table.fan("clock", CY), rest=2)
    assert (table.moves, table.text, {*table.labels[:2]}) == ([], "Who has Cinderella?", {"Ann", "Cy"})
    table.tap("Cy")
    assert (table.moves, table.text) == (["lay 2 clock", "lay 0 palace"], None)


@pytest.mark.parametrize(("activity", "gap"), [(Activity.READING, 0.7), (Activity.HAND, 0.2)])
def test_sets_that_settle_a_few_frames_apart_came_together(table, activity, gap):
    table.cards += table.fan("palace", ANN)
    table.stir(activity, 0.5, 0.1)
    table.wait(gap)
    table.lay("clock", CY, rest=2)
    assert (table.moves, table.text) == ([], "Who has Cinderella?")


def test_a_resting_elbow_does_not_delay_a_set(table):
    table.stir(Activity.HAND, 0.05, 0.05)
    table.wait(2)
    table.cards += table.fan("palace", ANN)
    table.wait(0.1)
    assert table.moves == ["lay 0 palace"]


def test_a_set_between_two_seats_asks_whose_it_is(table):
    table.put(*table.fan_at("palace", 0.2, 0.79), rest=2)
    assert (table.text, table.labels[:2]) == ("Who laid palace?", ["Bo", "Ann"])
    table.tap("Ann")
    assert table.moves == ["lay 0 palace"]


@pytest.mark.parametrize("players", [4, 5])
def test_a_set_in_the_middle_of_the_table_is_nobodys_unasked(players):
    table = Table(players)
    table.put(*table.fan_at("palace", 0.5, 0.5), rest=2)
    assert (table.moves, table.text) == ([], "Who laid palace?")


def test_moving_a_set_towards_its_owner_answers_the_question(table):
    table.take(table.put(*table.fan_at("palace", 0.2, 0.8)))
    table.lay("palace", BO)
    assert (table.moves, table.text) == (["lay 1 palace"], None)


def test_a_question_outlasts_a_sweep(table):
    table.put(*table.fan_at("palace", 0.2, 0.8), rest=4)
    table.take(rest=20)
    table.tap("No, same hand")
    table.tap("Bo")
    assert table.moves == ["lay 1 palace"]


def test_the_same_set_before_another_seat_does_not_answer_an_old_question(table):
    table.put(*table.fan_at("palace", 0.2, 0.8), rest=4)
    table.take(rest=20)
    table.lay("palace", CY)
    assert (table.moves, table.text) == ([], "Who laid palace?")


def test_later_sets_queue_behind_an_open_question(table):
    table.put(*table.fan_at("palace", 0.2, 0.8), rest=4)
    table.put(*table.fan("clock", CY), rest=2)
    table.lay("coach", DI)
    assert (table.moves, table.referee.waiting) == ([], 3)
    table.take()
    table.tap("Ann")
    assert table.moves == ["lay 0 palace", "lay 2 clock", "lay 3 coach"]


def test_an_unsure_set_is_never_scored_unasked(table):
    cards = table.fan("palace", ANN)
    odd = replace(cards[2], face="clock", sure=False, others=("coach",))
    table.put(*cards[:2], odd, rest=10)
    assert (table.moves, table.asked, table.referee.unsure) == ([], ["Which set is this?"], True)
    table.tap("palace")
    table.wait(10)
    assert (table.moves, table.text, table.referee.unsure) == (["lay 0 palace"], None, False)
    assert table.corrected == [(odd.id, "palace")]


def test_the_choices_leave_out_sets_that_cannot_appear(table):
    table.lay("clock", CY)
    table.put(*table.fan("palace", ANN, sure=False, others=("clock", "coach")), rest=2)
    assert {"palace", "coach"} < set(table.labels)
    assert "clock" not in [choice.label for choice in table.referee.question.every_choice]
    table.tap("bruno")
    table.wait(10)
    assert (table.moves, table.text) == (["lay 2 clock", "lay 0 bruno"], None)


def test_an_unsure_set_that_looks_like_a_scored_one_is_asked_about(table):
    table.lay("clock", CY)
    table.put(*table.fan("clock", ANN, sure=False, others=("palace",)), rest=6)
    table.tap("palace")
    assert table.moves == ["lay 2 clock", "lay 0 palace"]


@pytest.mark.parametrize("truly", ["palace", "clock"])
def test_a_better_look_answers_an_unsure_set(table, truly):
    cards = table.put(*table.fan("palace", ANN, sure=False), rest=2)
    table.cards = [replace(card, face=truly, sure=True) for card in cards]
    table.wait(0.2)
    assert (table.moves, table.text) == ([f"lay 0 {truly}"], None)


@pytest.mark.parametrize("cards", [1, 2])
def test_a_squared_up_set_is_asked_about_after_five_seconds(table, cards):
    table.put(*table.fan("palace", DI, cards=cards), rest=4.8)
    assert table.text is None
    table.wait(0.3)
    assert (table.text, table.labels[0]) == ("Who laid palace?", "Di")
    table.tap("Di")
    table.wait(10)
    assert (table.moves, table.text) == (["lay 3 palace"], None)


@pytest.mark.parametrize(("seconds", "asked"), [(11, []), (16, ["Who laid palace?"])])
def test_a_hand_that_hides_the_rest_of_a_set_is_given_time_to_leave(table, seconds, asked):
    first, *rest = table.fan("palace", DI)
    table.put(first)
    table.stir(Activity.HAND, *first.centre)
    table.wait(seconds)
    table.put(*rest, rest=2)
    assert (table.moves, table.asked) == (["lay 3 palace"], asked)


def test_spreading_a_squared_up_set_answers_the_question(table):
    table.take(table.put(*table.fan("palace", DI, cards=1), rest=6), rest=4)
    table.lay("palace", DI)
    assert (table.moves, table.text) == (["lay 3 palace"], None)


def test_a_dropped_card_that_is_picked_up_in_time_is_no_question(table):
    table.take(table.put(*table.fan("palace", DI, cards=1), rest=3), rest=10)
    assert table.asked == []


def test_a_squared_up_set_keeps_its_place_before_a_later_set(table):
    table.put(*table.fan("palace", ANN, cards=1), rest=2)
    table.put(*table.fan("clock", BO), rest=4)
    table.tap("Ann")
    assert table.moves == ["lay 0 palace", "lay 1 clock"]


def test_a_set_finished_after_another_was_scored_asks_the_order(table):
    first, *rest = table.fan("palace", ANN)
    table.put(first, rest=1)
    table.put(*table.fan("clock", BO), rest=1)
    table.put(*rest, rest=2)
    assert table.text == "Who has Cinderella?"
    table.tap("Ann")
    assert table.moves == ["lay 0 palace", "lay 1 clock"]


def test_a_hand_does_not_end_over_a_squared_up_set(table):
    table.lay("palace", ANN)
    table.lay("coach", ANN, 1)
    table.put(*table.fan("clock", DI, cards=1), rest=2)
    table.lay("bruno", ANN, 2)
    table.tap("Di")
    assert table.moves[2:] == ["lay 3 clock", "lay 0 bruno"]


def test_three_cards_far_apart_are_not_taken_for_a_set(table):
    table.put(*(table.card("palace", x, 0.8) for x in (0.2, 0.5, 0.8)), rest=4)
    assert (table.moves, table.text) == ([], "Who laid palace?")


def test_a_set_that_is_left_out_of_the_pack_is_a_question():
    table = Table(3)
    table.lay("bruno", ANN, rest=2)
    assert (table.moves, table.text) == ([], "bruno cannot be laid")
    table.tap("palace")
    assert table.moves == ["lay 0 palace"]


def test_a_scored_set_that_turns_up_before_another_seat_is_a_question(table):
    table.lay("clock", BO)
    table.take(table.put(*table.fan("palace", ANN), rest=5), rest=10)
    table.put(*table.fan("palace", CY), rest=2)
    assert table.text == "Who laid palace?"
    table.answer_truly(Lay(BO, "clock"), Lay(ANN, "palace"))
    table.wait(10)
    assert (table.moves[1:], table.text) == (["lay 0 palace"], None)


def test_a_second_copy_of_a_scored_set_is_asked_about_once(table):
    table.lay("palace", ANN)
    table.put(*table.fan("palace", CY), rest=2)
    table.tap("Ignore it")
    table.wait(10)
    assert (table.moves, table.text) == (["lay 0 palace"], None)


@pytest.fixture
def swept(table):
    """Ann has Cinderella and needs one more set."""
    table.lay("palace", ANN)
    table.lay("clock", BO)
    table.lay("bruno", ANN, 1)
    table.take(rest=30)
    return table


def test_a_table_swept_in_mid_hand_is_asked_about_and_a_missed_last_set_can_be_entered(swept):
    assert (swept.asked, swept.labels[0]) == (["Is anybody out?"], "Ann went out")
    swept.tap("Ann went out")
    assert swept.text == "Which set of Ann's did I miss?"
    swept.answer_truly(*swept.match.playthrough.moves, Lay(ANN, "coach"))
    swept.lay("palace", CY)
    assert (swept.moves[3:], swept.text) == (["lay 0 coach", "lay 2 palace"], None)


@pytest.mark.parametrize(("name", "seat"), [("glass-slipper", CY), ("palace", CY), ("palace", ANN)])
@pytest.mark.parametrize(
    ("taps", "end"), [(["Dealt again"], "redeal"), (["Ann went out", "coach"], "lay 0 coach")]
)
def test_a_set_on_a_table_swept_in_mid_hand_waits_to_hear_which_hand_it_is_in(swept, name, seat, taps, end):
    swept.put(*swept.fan(name, seat), rest=2)
    assert (len(swept.moves), swept.text) == (3, "Is anybody out?")
    for label in taps:
        swept.tap(label)
    swept.wait(10)
    assert (swept.moves[3:], swept.text) == ([end, f"lay {seat} {name}"], None)


def test_players_may_put_their_sets_away_and_play_on(swept):
    swept.lay("coach", CY)
    swept.tap("No, same hand")
    swept.wait(10)
    assert (swept.moves[3:], swept.text, swept.referee.notice) == (["lay 2 coach"], None, None)


def test_sets_that_come_back_show_that_it_is_the_same_hand(swept):
    swept.put(*swept.fan("palace", ANN), *swept.fan("clock", BO), *swept.fan("bruno", ANN, 1), rest=5)
    assert (len(swept.moves), swept.text, swept.referee.notice) == (3, None, None)


def test_a_last_set_that_is_answered_after_the_sweep_ends_the_hand(table):
    table.bring_bo_to_a_last_set_with_no_prize()
    table.put(*table.fan("glass-slipper", BO, 2), rest=4)
    table.take(rest=30)
    table.lay("palace", DI)
    table.tap("lucifer")
    table.wait(5)
    assert (table.moves[5:], table.text) == (["lay 1 glass-slipper lucifer", "lay 3 palace"], None)


def test_an_undone_set_is_not_proposed_again_while_it_lies_there(table):
    table.lay("palace", ANN)
    table.match.undo()
    table.wait(6)
    table.renumber()
    table.wait(6)
    table.restart_app()
    table.wait(6)
    assert (table.moves, table.asked) == ([], [])
    table.take(rest=2)
    table.lay("palace", BO)
    assert table.moves == ["lay 1 palace"]


def test_an_undo_while_the_camera_is_off_holds_too(table):
    table.lay("palace", ANN)
    table.referee.blind()
    table.match.undo()
    table.restart_app()
    table.wait(6)
    assert (table.moves, table.asked) == ([], [])


def test_a_set_corrected_to_another_is_not_proposed_again(table):
    table.lay("palace", ANN)
    table.match.correct(0, 1, [Lay(ANN, "clock")])
    table.wait(10)
    assert (table.moves, table.asked) == (["lay 0 clock"], [])


def test_a_dismissed_set_is_not_proposed_again(table):
    table.put(*table.fan_at("palace", 0.2, 0.8), rest=4)
    table.answer_truly()
    table.restart_app()
    table.wait(10)
    assert (table.moves, table.text) == ([], None)


def test_a_dismissed_card_still_counts_when_the_rest_of_its_set_comes(table):
    first, *rest = table.fan("palace", ANN)
    table.put(first, rest=6)
    table.tap("Nobody")
    table.wait(10)
    assert table.text is None
    table.put(*rest)
    assert table.moves == ["lay 0 palace"]


@pytest.mark.parametrize("restart", [Stage.restart_camera, Stage.restart_app])
def test_a_restart_scores_nothing_twice_and_catches_up(table, restart):
    table.lay("palace", ANN)
    table.cards += table.fan("clock", BO)
    restart(table)
    table.wait(10)
    assert (table.moves, table.asked) == (["lay 0 palace", "lay 1 clock"], [])


def test_after_a_hand_nothing_is_proposed_until_the_table_is_clear(table):
    table.play_a_hand()
    assert table.referee.notice.text == "Clear the table"
    table.put(*table.fan("glass-slipper", DI), *table.fan("at-the-ball", CY, cards=2), rest=10)
    table.restart_app()
    table.wait(10)
    assert (len(table.moves), table.asked, table.referee.notice.text) == (4, [], "Clear the table")
    table.take()
    assert table.referee.notice is None
    table.lay("palace", CY)
    assert table.moves[4:] == ["lay 2 palace"]
    table.restart_app()
    assert (table.referee.notice, table.asked) == (None, [])


@pytest.mark.parametrize("staying", [1, 2])
def test_old_sets_that_seem_to_stay_do_not_hold_up_the_next_hand(table, staying):
    table.play_a_hand()
    table.take(table.cards[3 * staying :], rest=8)
    assert table.referee.notice.text == "Clear the table"
    table.wait(20)
    table.lay("glass-slipper", DI, rest=3)
    assert (table.moves[-1], table.asked) == ("lay 3 glass-slipper", [])


def test_a_set_that_comes_with_the_reach_that_clears_the_table_is_not_lost(table):
    table.play_a_hand()
    table.wait(20)
    table.stir(Activity.HAND)
    table.wait(2)
    table.cards = []
    table.lay("glass-slipper", DI, rest=20)
    table.answer_truly(*table.match.playthrough.moves, Lay(DI, "glass-slipper"))
    assert table.moves[-1] == "lay 3 glass-slipper"


def test_left_over_cards_are_no_question(table):
    table.play_a_hand()
    table.take(table.cards[::3], rest=20)
    assert (table.referee.notice, table.asked) == (None, [])
    table.lay("glass-slipper", DI)
    assert table.moves[4:] == ["lay 3 glass-slipper"]


def test_a_set_shown_after_the_hand_is_not_scored_in_the_next(table):
    table.play_a_hand()
    old = list(table.cards)
    table.lay("glass-slipper", DI)
    table.take(old, rest=2)
    table.take(rest=10)
    assert (len(table.moves), table.asked) == (4, [])


def test_carry_on_ignores_the_old_sets_and_scores_new_ones(table):
    table.play_a_hand()
    table.tap("Carry on")
    table.wait(10)
    table.lay("glass-slipper", DI)
    assert (table.moves[4:], table.asked, table.referee.notice) == (["lay 3 glass-slipper"], [], None)


def test_a_redeal_asks_for_a_clear_table_too(table):
    table.lay("palace", ANN)
    table.referee.propose(Redeal())
    table.wait(10)
    assert (table.moves, table.referee.notice.text) == (["lay 0 palace", "redeal"], "Clear the table")


def test_undoing_the_end_of_a_hand_goes_back_to_that_hand(table):
    table.play_a_hand()
    table.match.undo()
    table.wait(10)
    assert (len(table.moves), table.referee.notice, table.asked) == (3, None, [])
    table.match.redo()
    table.wait(10)
    assert (len(table.moves), table.referee.notice.text) == (4, "Clear the table")


def test_nothing_is_asked_once_the_game_is_over():
    table = Table(hands=1)
    table.play_a_hand()
    table.put(*table.fan("glass-slipper", DI), rest=10)
    table.press()
    assert (len(table.moves), table.asked, table.referee.notice) == (4, [], None)


def test_a_set_entered_by_touch_is_not_scored_again_by_the_camera(table):
    table.put(*table.fan_at("palace", 0.2, 0.8), rest=4)
    table.referee.propose(Lay(ANN, "palace", by="touch"))
    table.referee.propose(Lay(BO, "clock", by="touch"))
    table.put(*table.fan("clock", BO), rest=10)
    assert (table.moves, table.text) == (["lay 0 palace", "lay 1 clock"], None)


def test_a_touched_last_set_asks_for_its_pair_with_no_camera(table):
    table.bring_bo_to_a_last_set_with_no_prize()
    table.referee.blind()
    table.referee.propose(Lay(BO, "glass-slipper", by="touch"))
    table.tap("lucifer")
    assert (table.moves[-1], table.match.playthrough.moves[-1].by) == ("lay 1 glass-slipper lucifer", "touch")


@pytest.mark.parametrize("move", [Lay(BO, "palace"), Lay(7, "clock"), Lay(BO, "lucifer"), Pass(9)])
def test_an_illegal_touched_move_is_refused(table, move):
    table.lay("palace", ANN)
    with pytest.raises(IllegalMove):
        table.referee.propose(move)
    assert (table.moves, table.text) == (["lay 0 palace"], None)


def test_in_loose_turns_any_seat_may_press(table):
    table.press(CY)
    table.press()
    assert table.moves == ["pass 2", "pass 3"]


def test_the_shared_button_passes_for_nobody_when_the_turn_is_unknown():
    table = Table(play_mode={"press_to_pass": False})
    table.press()
    assert table.moves == []


def test_strict_turns_get_the_passes_that_a_set_needs():
    table = Table(turns="strict")
    table.press()
    table.lay("palace", BO, rest=2)
    assert (table.moves, table.asked) == ([*(f"pass {seat}" for seat in (0, 1, 2, 3, 0)), "lay 1 palace"], [])


def test_in_strict_turns_a_late_press_is_the_pass_that_a_set_needed_and_the_layer_may_press_too():
    table = Table(turns="strict")
    for _ in range(4):
        table.press()
    table.lay("palace", BO)
    table.press(ANN)
    table.press(BO)
    assert (table.moves[4:], table.text) == (["pass 0", "lay 1 palace"], None)


def test_a_press_waits_behind_a_set_that_is_being_read(table):
    table.stir(Activity.READING)
    table.press()
    table.lay("palace", ANN)
    assert table.moves == ["lay 0 palace", "pass 1"]


def test_seats_can_be_moved_in_mid_game(table):
    table.referee.seats = table.seats[2:] + table.seats[:2]
    table.lay("palace", ANN)
    assert table.moves == ["lay 2 palace"]


def test_a_dropped_card_does_not_give_its_set_an_earlier_place(table):
    table.take(table.put(*table.fan("palace", ANN, cards=1), rest=6), rest=10)
    table.put(*table.fan("clock", BO), rest=10)
    table.lay("palace", ANN, rest=2)
    table.answer_truly(Lay(BO, "clock"), Lay(ANN, "palace"))
    assert table.moves == ["lay 1 clock", "lay 0 palace"]


def test_an_unsure_speck_elsewhere_does_not_move_a_set_to_another_seat(table):
    table.put(table.card("palace", 0.0, 0.0, sure=False), *table.fan("palace", ANN, 1))
    assert (table.moves, table.asked) == (["lay 0 palace"], [])


def test_a_nudged_set_that_is_listed_twice_for_a_moment_is_no_question(table):
    old = table.lay("palace", ANN)
    table.put(*table.fan("palace", ANN, 1), rest=0.5)
    table.take(old, rest=10)
    assert (table.moves, table.asked) == (["lay 0 palace"], [])


def test_a_set_that_is_spread_out_at_last_lets_the_queue_through_in_order(table):
    squared = table.put(*table.fan("palace", ANN, cards=1), rest=6)
    table.put(*table.fan("clock", BO), rest=3)
    table.take(squared, rest=1)
    table.lay("palace", ANN)
    assert (table.moves, table.text) == (["lay 0 palace", "lay 1 clock"], None)


def test_a_set_that_is_read_anew_keeps_its_place_in_the_queue(table):
    unsure = table.put(*table.fan("coach", ANN, sure=False), rest=2)
    later = table.put(*table.fan("clock", BO), rest=2)
    table.cards = [replace(card, face="palace", sure=True) for card in unsure] + later
    table.wait(0.2)
    assert (table.moves, table.text) == (["lay 0 palace", "lay 1 clock"], None)


@pytest.mark.parametrize(("y", "asked"), [(0.58, ["Who laid palace?"]), (0.85, [])])
def test_another_seats_arm_matters_only_towards_the_middle_of_the_table(table, y, asked):
    table.put(*table.fan_at("palace", 0.5, y, arm=CY), rest=2)
    assert (table.asked, table.moves) == (asked, [] if asked else ["lay 0 palace"])


def test_a_hand_spilt_face_up_is_no_set_and_no_question(table):
    names = ("palace", "clock", "coach", "bruno")
    table.put(*(table.card(name, 0.4 + 0.06 * place, 0.8) for place, name in enumerate(names)), rest=6)
    table.wait(10)
    assert (table.moves, table.asked) == ([], [])


def test_a_set_in_a_hand_thrown_in_after_the_sweep_does_not_open_the_next_hand(table):
    table.play_a_hand()
    table.take()
    odd = (
        table.card(name, 0.4 + 0.06 * place, 0.2)
        for place, name in enumerate(["ball-dress", "at-the-ball", "blue-birds"])
    )
    table.put(*table.fan("glass-slipper", CY), *odd, rest=2)
    table.take(rest=10)
    assert (len(table.moves), table.asked) == (4, [])


@pytest.mark.parametrize(("press_to_pass", "moves"), [(False, ["pass 0", "pass 1"]), (True, [])])
def test_cards_slid_to_the_left_move_the_turn_where_nobody_presses(press_to_pass, moves):
    table = Table(play_mode={"press_to_pass": press_to_pass})
    table.take(table.put(table.card("back", 0.5, 0.9, arm=ANN)))
    table.take(table.put(table.card("back", 0.2, 0.8, arm=ANN)))
    table.take(table.put(table.card("back", 0.2, 0.2, arm=BO)))
    assert table.moves == moves


def test_a_set_and_the_cards_slid_after_it_are_one_turn():
    table = Table(play_mode={"press_to_pass": False})
    table.lay("palace", BO)
    table.put(table.card("back", 0.2, 0.2, arm=BO))
    assert (table.moves, table.match.state.turn) == (["lay 1 palace"], CY)


def test_two_sets_that_appear_together_are_no_question_where_the_order_decides_nothing(table):
    table.lay("bruno", BO)
    table.put(*table.fan("palace", ANN), *table.fan("clock", CY), rest=2)
    assert (len(table.moves), table.asked) == (3, [])


def test_two_sure_cards_vouch_for_a_third_that_looks_like_them(table):
    cards = table.fan("palace", ANN)
    table.put(*cards[:2], replace(cards[2], sure=False))
    assert (table.moves, table.asked) == (["lay 0 palace"], [])


def test_an_answer_is_about_this_hand_though_a_hand_that_was_touched_in_had_the_same_set(table):
    for seat, name in ((DI, "coach"), (ANN, "palace"), (ANN, "clock"), (ANN, "bruno"), (BO, "palace")):
        table.referee.propose(Lay(seat, name, by="touch"))
    table.lay("coach", CY, cards=1, rest=8)
    assert table.text == "Who laid coach?"
    table.tap("Cy")
    table.wait(10)
    assert (table.moves[-1], table.text) == ("lay 2 coach", None)


def test_a_set_that_seemed_to_stay_is_asked_about_when_it_comes_down_elsewhere(table):
    table.play_a_hand()
    table.take(table.cards[3:], rest=30)
    table.take(rest=0)
    table.put(*table.fan("palace", CY, arm=CY), rest=20)
    assert table.text == "Who laid palace?"
