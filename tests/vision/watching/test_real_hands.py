"""What footage of real people shows, and tidy films do not."""

import cv2
import numpy as np
import pytest

from tests.vision.watching.stage import (
    HEIGHT,
    WIDTH,
    Arm,
    Placed,
    ThriftyRecogniser,
    fan,
    filming,
    never_changed,
    shift,
    spot,
)
from vision.view import Activity

BOTTOM, LEFT, TOP = (640, 800), (-80, 400), (700, -80)


def with_arm(film, start, **colours):
    arm = Arm(start, (start[0] + 1, start[1]), **colours)
    film.stage.things.append(arm)
    return arm


def near(x, y, slack=0.06):
    return pytest.approx((x / WIDTH, y / HEIGHT), abs=slack)


@pytest.mark.parametrize(("cloth", "seconds"), [("baize", 0.6), ("gingham", 3.2)])
def test_an_arm_that_rested_from_the_start_is_no_arm_once_it_has_gone(cloth, seconds):
    arm = Arm(BOTTOM, (640, 430))
    film = filming(cloth, [Placed("palace", 300, 250), arm])
    film.wait(2)
    film.glide((arm, (640, 799)))
    assert (film.wait(seconds).arms, film.view.activity) == ((), Activity.WATCHING)
    film.lay(Placed("clock", 640, 480), start=LEFT)
    assert film.faces == ["clock", "palace"]
    assert film.view.cards[-1].reach == near(0, 405)


def test_a_card_counts_within_a_second_though_the_hand_stays_beside_it_and_the_picture_jitters():
    film = filming()
    arm, card = with_arm(film, BOTTOM), Placed("clock", 640, 380)
    film.glide((arm, (640, 430)))
    film.stage.things.insert(0, card)
    film.wait(0.4)
    film.glide((arm, (640, 500)), steps=1)
    for step in range(5):
        card.x = 640 + 0.4 * (step % 2)
        film.wait(0.2)
    assert (film.view.cards[-1].face, film.view.cards[-1].reach) == ("clock", near(640, 720))
    assert len(film.view.arms) == 1


@pytest.mark.parametrize(("hand_stays", "seconds"), [(False, 0.4), (True, 7)])
def test_a_flat_card_that_looks_a_little_large_is_not_held_for_ever(hand_stays, seconds):
    film = filming()
    film.lay(Placed("clock", 640, 380, scale=1.07))
    if hand_stays:
        film = filming()
        film.stage.things += [Placed("clock", 640, 380, scale=1.07), Arm(BOTTOM, (640, 490))]
    film.wait(seconds)
    assert "clock" in film.faces


def test_a_card_that_is_carried_off_leaves_its_old_place_though_the_arm_stays_over_that():
    film = filming(things=[Placed("clock", 640, 560)])
    [before], [card], arm = film.view.cards, film.stage.things[:], with_arm(film, BOTTOM)
    film.glide((arm, (640, 560)))
    film.wait(0.8)
    card.y = 200
    film.glide((arm, (640, 340)), steps=1)
    [after] = film.wait(1.2).cards
    assert after.id != before.id
    assert after.centre == near(640, 200, 0.01)


def test_shadows_and_a_shifting_exposure_on_a_strong_colour_are_no_things():
    shade = cv2.GaussianBlur(spot(700, 720, 260, 0.5)(np.ones((HEIGHT, WIDTH), np.float32)), (0, 0), 30)

    def paler(picture):
        return cv2.addWeighted(picture, 0.94, picture, 0, 9)

    film = filming("red")
    for film.stage.light, film.stage.retouch in [
        (0.85, None),
        (1.1, paler),
        (1.0, lambda picture: (picture * shade[..., None]).astype(np.uint8)),
        (1.0, None),
    ]:
        film.wait(0.4)
    assert never_changed(film)
    assert {(view.activity, view.arms, view.visits, view.ms) for view in film.views[1:]} == {
        (Activity.WATCHING, (), (), 0)
    }


def test_a_shaking_camera_gives_no_arm_but_the_real_one_and_that_its_own_edge():
    film, dice = filming("gingham"), np.random.default_rng(1)
    arm = with_arm(film, LEFT)
    for x in (60, 300, 560, 560, 560, 300, -79, -79):
        film.stage.camera, arm.hand = shift(*dice.uniform(-2, 2, 2)), (x, 400)
        film.wait(0.2)
    assert [(visit.entry, visit.reached) for visit in film.visits] == [(near(0, 400), near(580, 400))]
    assert never_changed(film)


def test_a_hand_that_rests_and_fidgets_makes_no_visit_and_needs_no_reading():
    film = filming()
    arm = with_arm(film, BOTTOM)
    film.glide((arm, (640, 300)))
    film.wait(0.4)
    film.glide((arm, (640, 600)))
    film.wait(2)
    rested = len(film.views)
    for step in range(12):
        arm.hand = (640 + 10 * (step % 3), 600 + 8 * (step % 2))
        film.wait(0.2)
    assert [visit.reached for visit in film.visits] == [near(640, 280)]
    assert {(len(view.arms), view.unsettled, view.ms) for view in film.views[rested:]} == {
        (1, film.view.unsettled, 0)
    }


def test_one_arm_makes_a_visit_at_each_place_where_it_stops():
    film = filming(things=[])
    arm = with_arm(film, BOTTOM)
    for place in (1000, 200), (450, 420), (641, 800):
        film.glide((arm, place))
        film.wait(0.2)
    first, second = film.visits
    assert (first.reached, second.reached) == (near(1010, 185), near(440, 405))
    assert first.arm == second.arm
    assert first.at < first.until <= second.at < second.until


def test_arms_that_cross_each_keep_their_own_edge_and_tip():
    film = filming(things=[])
    one, other = with_arm(film, LEFT), with_arm(film, BOTTOM, sleeve=(60, 60, 190))
    film.glide((one, (1000, 400)), (other, (640, 130)), steps=5)
    film.wait(0.4)
    film.glide((one, (-79, 400)), (other, (641, 800)), steps=5)
    film.wait(0.4)
    visits = sorted((visit.entry, visit.reached) for visit in film.visits)
    assert visits == [(near(0, 400), near(1020, 400)), (near(640, 720), near(640, 110))]


def test_an_arm_keeps_its_edge_when_its_sleeve_is_lost_against_the_cloth():
    film = filming(things=[])
    arm = with_arm(film, TOP, sleeve=(45, 95, 35))
    film.glide((arm, (700, 480)), steps=5)
    film.stage.things.insert(0, Placed("clock", 700, 540))
    film.wait(0.2)
    film.glide((arm, (701, -80)), steps=4)
    assert [card.reach for card in film.wait().cards] == [near(700, 0)]


def test_a_place_with_no_card_is_searched_at_one_size_and_bare_cloth_not_at_all(monkeypatch):
    film, sizes, read = filming(), [], ThriftyRecogniser.read

    def noting(self, picture, region=None, card_size=None, known=(), **effort):
        sizes.append(card_size)
        return read(self, picture, region, card_size, known, **effort)

    monkeypatch.setattr(ThriftyRecogniser, "read", noting)
    film.reach(BOTTOM, (640, 400))
    assert sizes == []
    film.reach(BOTTOM, (640, 400), lambda: setattr(film.stage, "retouch", spot(640, 400, 60, (200, 120, 60))))
    assert sizes == [pytest.approx(130, abs=3)]


def test_a_bare_cloth_with_a_soft_stain_and_a_white_napkin_gets_no_advice():
    def stained(picture):
        return spot(1100, 150, 80, (255, 255, 255))(
            cv2.GaussianBlur(spot(500, 400, 90, (20, 40, 20))(picture), (0, 0), 9)
        )

    film = filming(things=[], size=None, retouch=stained)
    film.reach(BOTTOM, (520, 420))
    film.wait(1)
    assert {view.advice for view in film.views} == {()}


def test_glare_is_named_where_a_hand_may_have_left_a_card_in_it():
    film = filming(things=[], retouch=spot(640, 360, 110, (255, 255, 255)))
    film.reach(BOTTOM, (640, 360))
    assert film.wait(1).advice == ("Glare at the middle of the table: move or shade the lamp.",)


@pytest.mark.parametrize("from_the_start", [True, False])
@pytest.mark.parametrize("mirrored", [True, False])
def test_a_mirrored_picture_is_noticed(from_the_start, mirrored):
    cards = fan("clock", 640, 400)
    film = filming(
        things=cards * from_the_start,
        size=None,
        retouch=lambda picture: picture[:, :: -1 if mirrored else 1].copy(),
    )
    if not from_the_start:
        film.lay(*cards)
    assert film.view.mirrored is mirrored
