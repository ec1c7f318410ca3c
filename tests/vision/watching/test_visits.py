"""One reach is one visit, and what is no reach is none."""

import numpy as np
import pytest

from tests.vision.watching.stage import HEIGHT, WIDTH, Arm, Placed, Shadow, filming
from vision.watching.who_brought import PathPoint, entry_of_bringing_arm

BOTTOM, LEFT, TOP = (640, 800), (-80, 400), (700, -80)


def bare_table(cloth="baize", start=BOTTOM, kind=Arm, **looks):
    """The film, and an arm or a shadow that is yet to come over the edge."""
    film, arm = filming(cloth, things=[]), kind(start, (start[0] + 1, start[1]), **looks)
    film.stage.things.append(arm)
    return film, arm


def go(film, arm, *stops):
    """Each stop is a place and the seconds spent there."""
    for place, seconds in stops:
        film.glide((arm, place))
        film.wait(seconds)


def withdraw(film, arm):
    film.glide((arm, (arm.start[0] + 1, arm.start[1])))
    film.wait()


def reached(film):
    return [(visit.reached[0] * WIDTH, visit.reached[1] * HEIGHT) for visit in film.visits]


def at(*places):
    """The fingertips are some way beyond the middle of a drawn hand."""
    return [pytest.approx(place, abs=70) for place in places]


@pytest.mark.parametrize("cloth", ["chequered", "gingham"])
def test_a_hard_shadow_that_comes_and_stops_and_goes_makes_no_visit(cloth):
    film, shadow = bare_table(cloth, (640, 900), Shadow)
    go(film, shadow, ((640, 330), 0.6))
    withdraw(film, shadow)
    assert film.visits == []


def test_an_arm_with_a_hard_shadow_beside_it_makes_its_visit():
    film, arm = bare_table("chequered")
    film.stage.things.insert(0, shadow := Shadow((730, 800), (731, 800), 100))
    film.glide((arm, (640, 250)), (shadow, (700, 280)))
    film.wait(0.6)
    film.glide((arm, (641, 800)), (shadow, (731, 800)))
    film.wait()
    assert reached(film) == at((660, 230))


def test_shade_that_stays_at_the_edge_is_soon_no_arm():
    film, shadow = bare_table("chequered", (640, 900), Shadow)
    go(film, shadow, ((640, 500), 2.2))
    assert film.view.arms == ()


def test_a_pause_on_the_way_out_or_back_is_no_visit():
    film, arm = bare_table(start=LEFT)
    go(film, arm, ((450, 400), 0.2), ((950, 400), 0.6), ((450, 400), 0.2))
    withdraw(film, arm)
    assert reached(film) == at((980, 400))


@pytest.mark.parametrize("places", [(450, 950), (950, 450), (950, 130)])
def test_a_hand_that_is_busy_at_two_places_in_one_line_visits_both(places):
    film, arm = bare_table(start=LEFT)
    go(film, arm, *(((x, 400), 0.4) for x in places))
    withdraw(film, arm)
    assert reached(film) == at(*((x + 30, 400) for x in places))


def test_a_hand_that_comes_from_the_lap_to_rest_makes_no_visit_then_or_when_it_goes():
    film, arm = bare_table()
    go(film, arm, ((640, 560), 3.4))
    withdraw(film, arm)
    assert film.visits == []


def test_a_hand_that_is_slow_at_a_pile_near_its_own_edge_makes_a_visit():
    film, arm = bare_table()
    go(film, arm, ((640, 560), 2))
    withdraw(film, arm)
    assert reached(film) == at((640, 540))


def test_a_hand_that_reaches_out_and_stays_makes_its_visit_without_leaving():
    film, arm = bare_table()
    go(film, arm, ((640, 300), 2))
    assert reached(film) == at((640, 280))


def test_scooping_up_a_figure_is_one_visit_though_its_far_end_moves_last():
    figure = [Placed(face, 640, y, 90) for face, y in (("clock", 330), ("coach", 240), ("palace", 150))]
    others = [Placed("bruno", x, y) for x in (200, 400, 900, 1100) for y in (150, 400)]
    film, arm = filming(things=[*figure, *others]), Arm(BOTTOM, (641, 800))
    film.stage.things.append(arm)
    go(film, arm, ((640, 370), 0.6))
    for step in (20, *[110] * 7):
        for card in figure:
            card.y += step
        arm.hand = (640, min(figure[0].y + 40, 799))
        film.wait(0.2)
    film.wait()
    assert reached(film) == at((640, 350))


def test_a_hand_that_reaches_over_the_far_edge_is_one_visit_from_its_own_edge():
    film, arm = bare_table(start=TOP)
    film.glide((arm, (700, 760)), steps=6)
    film.wait(0.6)
    withdraw(film, arm)
    [visit] = film.visits
    assert visit.entry == pytest.approx((700 / WIDTH, 0), abs=0.05)
    assert visit.reached[1] > 0.7


def test_a_pink_arm_on_gingham_is_followed_though_it_matches_some_checks():
    film, arm = bare_table("gingham", sleeve=(165, 175, 220), skin=(165, 175, 220))
    go(film, arm, ((640, 300), 0.6))
    withdraw(film, arm)
    assert reached(film) == at((640, 280))


def test_an_arm_that_swings_in_along_an_edge_visits_with_its_hand_and_not_its_elbow():
    film, arm = bare_table(start=(500, -300))
    for arm.start, arm.hand in [((500, -300), (500, 40)), ((1400, 20), (480, 50))]:
        film.wait(0.2)
    go(film, arm, ((400, 90), 0.6))
    film.stage.things.remove(arm)
    film.wait()
    assert reached(film) == at((375, 90))


def test_a_card_gets_its_arm_s_usual_entry_though_one_frame_s_was_far_out():
    card = np.zeros((144, 256), np.bool_)
    card[60:80, 200:220] = True
    path = [
        PathPoint(0.0, 1, 250 + 3j, 210 + 70j, (0.98, 0.0)),
        PathPoint(0.1, 1, 253 + 70j, 197 + 70j, (1.0, 0.49)),
        PathPoint(0.2, 1, 253 + 72j, 197 + 70j, (1.0, 0.5)),
    ]
    assert entry_of_bringing_arm(path, card, 20) == pytest.approx((1.0, 0.5), abs=0.02)


def test_a_quick_draw_is_no_pause_though_the_card_takes_the_tip_further():
    film, arm = bare_table(start=LEFT)
    go(film, arm, ((900, 400), 0.2))
    film.stage.things.insert(0, card := Placed("back", 1025, 400, 90))
    for arm.hand in (900, 400), (600, 400), (300, 400):
        card.x = arm.hand[0] + 125
        film.wait(0.2)
    film.stage.things.remove(card)
    withdraw(film, arm)
    assert reached(film) == at((930, 400))
