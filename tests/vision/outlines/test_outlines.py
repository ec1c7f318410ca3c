import cv2
import numpy as np
import pytest

from assets import ASSETS
from tests.strange_pack import cloth, lay, paint, place, shows, spread, with_glare
from vision.outlines import crop_to_card, find_cards, straighten
from vision.outlines.likeness import same_print, sketch
from vision.outlines.quality import Flaw, darkest_ink, flaw_of
from vision.pictures import load, shrink


def worst_miss(found, due):
    assert len(found) == len(due)
    return max(min(np.abs(np.array(each) - corners).max() for each in found) for corners in due)


@pytest.mark.parametrize("on", ["pale", "baize", "black"])
@pytest.mark.parametrize(("size", "border"), [((228, 352), 14), ((352, 228), 0), ((280, 280), 0)])
def test_finds_cards_of_any_shape_with_or_without_a_border(on, size, border):
    table = cloth(on)
    due = [lay(table, paint(str(n), size, border), *place(n), turn=n * 9 - 20) for n in range(6)]
    assert worst_miss(find_cards(table, 6), due) < 5


def test_the_bare_table_tells_cards_from_a_cloth_as_busy_as_they_are():
    bare = np.vstack([np.hstack([paint(f"cloth {x} {y}", border=0) for x in range(4)]) for y in range(2)])
    table = bare.copy()
    due = [lay(table, paint(str(n), border=0), *place(n), turn=n * 5 - 12) for n in range(6)]
    dimmer = cv2.convertScaleAbs(table, alpha=0.93)
    assert worst_miss(find_cards(dimmer, 6, bare), due) < 5


def test_the_lines_of_a_checked_cloth_are_not_taken_for_edges():
    table = cloth("gingham")
    due = [lay(table, paint(str(n), border=0), *place(n), turn=n - 3) for n in range(6)]
    assert worst_miss(find_cards(table, 6), due) < 6


@pytest.mark.parametrize("on", ["baize", "gingham"])
def test_an_empty_table_has_no_cards(on):
    assert find_cards(cloth(on), 9) == []


def test_a_mat_under_the_cards_is_not_a_card():
    table = cloth("pale")
    table[110:700, 130:870] = (90, 40, 30)
    due = [lay(table, paint(str(n)), *np.add(place(n), (0, 130))) for n in range(6)]
    assert worst_miss(find_cards(table, 6), due) < 5


def test_a_slanted_card_is_straightened():
    slant = cv2.getPerspectiveTransform(
        np.float32([(0, 0), (1000, 0), (1000, 760), (0, 760)]),
        np.float32([(150, 80), (850, 80), (1000, 760), (0, 760)]),
    )
    picture = cv2.warpPerspective(spread([None] * 4 + ["one"]), slant, (1000, 760))
    (corners,) = find_cards(picture, 1)
    assert shows(straighten(picture, corners), "one")


@pytest.mark.parametrize(("on", "turn"), [("baize", 0), ("pale", 17), ("gingham", -30)])
def test_a_photo_loses_its_table(on, turn):
    photo = cloth(on, (1200, 900))
    lay(photo, paint("one", border=0), 600, 450, turn, scale=1.5)
    card, cropped = crop_to_card(photo)
    assert cropped
    assert shows(card, "one", border=0)


@pytest.mark.parametrize(
    "name",
    [
        "cinderella/back",
        "cinderella/clock",
        "cinderella/palace",
        "misfitz/back",
        "misfitz/aladdin-1-head",
    ],
)
def test_a_scan_keeps_its_frame_and_caption(name):
    scan = load(ASSETS / "packs" / f"{name}.png")
    card, cropped = crop_to_card(scan)
    assert (cropped, card.shape) == (False, scan.shape)


def test_each_flaw_is_named():
    card = shrink(paint("one"), 180)
    assert flaw_of(card) is None
    assert flaw_of(shrink(card, 70)) is Flaw.TINY
    assert flaw_of(card // 6) is Flaw.DARK
    assert flaw_of(cv2.GaussianBlur(card, (0, 0), 2.5)) is Flaw.BLURRED
    assert flaw_of(with_glare(card, 60, 80, 22)) is Flaw.GLARE


def test_white_paint_is_not_glare_and_a_sheen_is():
    card = shrink(paint("one"), 180)
    assert flaw_of(cv2.circle(card.copy(), (58, 90), 35, (255, 255, 255), -1)) is None
    assert flaw_of(cv2.convertScaleAbs(card, alpha=0.35, beta=125), darkest_ink(card)) is Flaw.GLARE


def test_a_print_is_known_again_upside_down_dimmer_and_without_its_border():
    again = shrink(np.ascontiguousarray(paint("one")[14:-14, 14:-14][::-1, ::-1]), 150) // 2
    assert same_print(sketch(paint("one")), sketch(again))


def test_cards_that_share_all_but_a_panel_are_not_the_same_print():
    other = paint("one")
    other[110:220, 60:170] = paint("two")[110:220, 60:170]
    assert not same_print(sketch(paint("one")), sketch(other))
