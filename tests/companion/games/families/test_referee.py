import pytest

from companion.games.families.rules.model import Lay, Turn
from tests.companion.referee.stage import ANN, BO, CY, DI, Stage
from vision.view import Activity

PLACES = (0.5, 0.85), (0.1, 0.5), (0.5, 0.15), (0.9, 0.5)
SETS = ["bun", "bones", "chip", "soot"]


class Table(Stage):
    def __init__(self, size=4):
        self.size = size
        super().__init__("families", sets=SETS, size=size)

    def cards_of(self, name, seat, count=None, right=0.0, alike=False, **how):
        x, y = PLACES[seat]
        faces = (name if alike else f"{name}-{number + 1}" for number in range(count or self.size))
        return [self.card(face, x + right + 0.02 * at, y, arm=seat, **how) for at, face in enumerate(faces)]

    def lay(self, *what, **how):
        return self.put(*self.cards_of(*what, **how))


@pytest.mark.parametrize("alike", [True, False])
@pytest.mark.parametrize("size", [2, 3, 4, 6])
def test_a_whole_set_scores_for_its_seat_and_takes_the_turn(size, alike):
    table = Table(size)
    table.lay("bun", DI, alike=alike)
    table.wait(20)
    assert (table.moves, table.match.state.turn, table.asked) == (["lay 3 bun"], DI, [])


def test_all_but_one_card_is_asked_about_and_the_last_card_answers():
    table = Table()
    *first, last = table.cards_of("bun", CY)
    table.put(*first, rest=6)
    assert (table.moves, table.text) == ([], "Who laid bun?")
    assert table.referee.question.detail.startswith("I do not see all")
    table.put(last, rest=1)
    assert (table.moves, table.text) == (["lay 2 bun"], None)


def test_a_card_that_is_shown_and_handed_over_is_nothing():
    table = Table()
    table.put(table.card("bun-1", 0.5, 0.5), table.card("chip-2", 0.56, 0.5), rest=3)
    table.take(rest=10)
    assert (table.moves, table.asked) == ([], [])


def test_cards_of_no_set_in_this_game_are_left_alone():
    table = Table()
    table.lay("dose", ANN)
    table.wait(20)
    assert (table.moves, table.asked) == ([], [])


@pytest.mark.parametrize(("other", "moves"), [("bun-4", ["lay 0 bun"]), ("chip-1", [])])
def test_only_a_doubt_between_sets_is_a_doubt(other, moves):
    table = Table()
    table.lay("bun", ANN, sure=False, others=[other])
    table.wait(3)
    assert (table.moves, table.text) == (moves, None if moves else "Which set is this?")


def test_a_set_that_is_put_away_at_once_stays_scored():
    table = Table()
    table.take(table.lay("chip", BO), rest=8)
    assert (table.moves, table.asked) == (["lay 1 chip"], [])


def test_a_pair_that_is_turned_up_in_the_middle_goes_to_whoever_takes_it():
    table = Table(2)
    table.take(table.put(*(table.card("bun", x, 0.5, arm=DI) for x in (0.52, 0.62)), rest=1), rest=1)
    table.lay("bun", DI, alike=True)
    table.wait(2)
    assert (table.moves, table.text) == (["lay 3 bun"], None)


def test_a_seats_button_takes_the_turn_and_the_shared_one_passes_it():
    table = Table()
    for seat in (DI, DI, None, CY):
        table.press(seat)
    table.referee.propose(Turn(BO))
    assert table.moves == ["turn 3", "pass 3", "turn 2", "turn 1"]


def test_a_press_made_while_a_set_is_being_read_comes_after_it():
    table = Table()
    table.stir(Activity.READING, *PLACES[ANN])
    table.press(CY)
    table.lay("bun", ANN)
    table.wait(1)
    assert table.moves == ["lay 0 bun", "turn 2"]


def test_a_question_and_the_press_behind_it_outlast_a_restart():
    table = Table()
    table.lay("bun", ANN, 1)
    table.wait(6)
    table.press(DI)
    table.restart_app()
    table.tap("Ann")
    assert table.moves == ["lay 0 bun", "turn 3"]


def test_a_set_is_scored_once_whether_tapped_in_undone_or_seen_after_a_restart():
    table = Table()
    table.referee.propose(Lay(ANN, "bun", by="touch"))
    table.lay("bun", ANN)
    table.lay("chip", CY)
    table.lay("soot", DI)
    table.match.undo()
    table.restart_app()
    table.wait(20)
    assert (table.moves, table.asked) == (["lay 0 bun", "lay 2 chip"], [])


@pytest.mark.parametrize("answer", [None, "Carry on", "Score them"])
def test_the_last_games_sets_do_not_score_at_a_rematch(answer):
    table = Table()
    table.cards = table.cards_of("bun", ANN) + table.cards_of("chip", CY)
    table.restart_camera()
    table.wait(10)
    assert (table.moves, table.referee.notice.text) == ([], "Clear the table")
    table.tap(answer) if answer else table.take()
    table.wait(2)
    table.lay("soot", DI)
    scored = ["lay 0 bun", "lay 2 chip"] * (answer == "Score them")
    assert (table.moves, table.referee.notice) == ([*scored, "lay 3 soot"], None)
