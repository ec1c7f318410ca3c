from collections import Counter
from copy import copy
from dataclasses import replace

import cv2
import numpy as np
import pytest

from assets import ASSETS
from tests.vision.cards.made import (
    INK,
    RED,
    SIZE,
    cartoon,
    cloth,
    fan,
    filmed,
    lattice,
    lay,
    lay_at,
    numbered,
    pips,
)
from vision.cards import Recogniser, faces_in
from vision.cards.faces import LearntFace
from vision.cards.search import CardSearch
from vision.errors import VisionError

LENGTH = 180
MIDDLE = (150, 150)


def pack(name):
    pictures = {path.stem: cv2.imread(str(path)) for path in sorted((ASSETS / "packs" / name).glob("*.png"))}
    return {
        face: cv2.resize(picture, SIZE if name == "cinderella" else SIZE[::-1], interpolation=cv2.INTER_AREA)
        for face, picture in pictures.items()
    }


def taught(pictures):
    return Recogniser([LearntFace.learn(name, picture) for name, picture in pictures.items()])


def names(cards):
    return Counter(card.face if card.sure else f"{card.face}?" for card in cards)


def alone(recogniser, face, kind="wood", degrees=25, **camera):
    table = cloth(kind, 300, 300)
    lay(table, face, MIDDLE, degrees)
    return recogniser.read(filmed(table, **camera), card_size=LENGTH)


@pytest.fixture(scope="module")
def art():
    return pack("cinderella")


@pytest.fixture(scope="module")
def cinderella(face_cache):
    return Recogniser.learn(faces_in(ASSETS / "packs" / "cinderella"), face_cache)


@pytest.fixture(scope="module")
def figures():
    return pack("misfitz")


@pytest.fixture(scope="module")
def misfitz(face_cache):
    return Recogniser.learn(faces_in(ASSETS / "packs" / "misfitz"), face_cache)


@pytest.mark.parametrize("kind", ["wood", "gingham"])
def test_every_cinderella_face_is_sure_in_a_half_covered_fan(cinderella, art, kind):
    for at, name in enumerate(art):
        table = cloth(kind, 340, 340)
        fan(table, [art[name]] * 3, (170, 170), 47 * at)
        assert names(cinderella.read(filmed(table, at), card_size=LENGTH)) == {name: 3}


def test_a_tight_uneven_fan_of_flat_art_is_three_cards():
    faces = {str(seed): cartoon(seed, 25) for seed in range(10)}
    recogniser, chance = taught(faces), np.random.default_rng(0)
    for name, face in faces.items():
        table, across, degrees = cloth("wood", 340, 300), 130, -10
        for _ in range(3):
            lay(table, face, (across, chance.normal(150, 4)), degrees)
            across, degrees = across + chance.uniform(32, 46), degrees + chance.uniform(0, 12)
        assert names(recogniser.read(filmed(table), card_size=LENGTH)) == {name: 3}


def test_every_misfitz_face_is_sure_when_butted_to_others(misfitz, figures):
    faces = [name for name in figures if name != "back"]
    for at in range(24):
        table = cloth(("wood", "gingham")[at % 2], 420, 420)
        turn = np.exp(1j * np.radians(31 * at))
        for step, name in enumerate(faces[3 * at : 3 * at + 3], start=-1):
            place = 210 + 210j + 117j * step * turn
            lay(table, figures[name], (place.real, place.imag), 31 * at)
        assert names(misfitz.read(filmed(table, at), card_size=LENGTH)) == Counter(faces[3 * at : 3 * at + 3])


def test_a_whole_table_of_gingham_is_read_with_no_size_given(cinderella, art):
    table = cloth("gingham", 1300, 800)
    fan(table, [art["palace"]] * 3, (250, 220), 10)
    fan(table, [art["bruno"], art["clock"], art["coach"]], (950, 560), 200)
    lay(table, art["back"], (700, 250), 70)
    cards = cinderella.read(filmed(table))
    assert names(cards) == {"palace": 3, "bruno": 1, "clock": 1, "coach": 1, "back": 1}


def test_a_table_reads_the_same_on_one_core_and_on_three(cinderella, art, monkeypatch):
    table = cloth("wood", 1000, 300)
    for at, name in enumerate(["palace", "bruno", "clock"]):
        lay(table, art[name], (200 + 300 * at, 150), 40 * at)
    readings = []
    for cores in "1", "3":
        monkeypatch.setenv("OPENCV_FOR_THREADS_NUM", cores)
        readings.append(cinderella.read(filmed(table), card_size=LENGTH))
    assert len(readings[0]) == 3
    assert readings[0] == readings[1]


def test_a_card_in_deep_shade_is_not_taken_for_the_tables_grain(cinderella, art):
    table, laid = cloth("wood", 1000, 240), ["palace", "bruno", "clock", "coach", "prince", "lucifer"]
    for at, name in enumerate(laid):
        lay(table, art[name], (100 + 160 * at, 120))
    table[:, 820:] //= 3
    assert names(cinderella.read(filmed(table), card_size=LENGTH)) == Counter(laid)


@pytest.mark.parametrize("degrees", [0, 100, 180, 290])
def test_corners_start_at_the_top_left_of_the_face(cinderella, art, misfitz, figures, degrees):
    for recogniser, face in (cinderella, art["prince"]), (misfitz, figures["aladdin-1-head"]):
        table = cloth("baize")
        corners = lay(table, face, (400, 300), degrees)
        [card] = recogniser.read(filmed(table), (280, 180, 520, 420), LENGTH)
        assert np.abs(card.corners - corners).max() < 2


def test_a_steeply_slanted_card_is_sure(cinderella, art):
    table = cloth("wood", 400, 300)
    lay_at(table, art["coach"], [(130, 70), (260, 60), (320, 220), (110, 240)])
    assert names(cinderella.read(filmed(table))) == {"coach": 1}


@pytest.mark.parametrize("camera", [{"blur": 2.5}, {"light": 0.2}, {"glare": (130, 130, 50)}], ids=str)
def test_poor_light_and_focus_still_read(cinderella, art, camera):
    assert names(alone(cinderella, art["lucifer"], **camera)) == {"lucifer": 1}


def creased(face):
    cv2.line(face, (20, 40), (210, 330), (250, 250, 250), 3)


def signed(face):
    cv2.polylines(face, [np.array([(30, 330), (90, 300), (120, 340), (200, 305)])], False, INK, 2)


def under_a_counter(face):
    cv2.circle(face, (120, 170), 36, (60, 190, 70), -1)


def under_a_thumb(face):
    cv2.ellipse(face, (150, 330), (34, 80), 10, 0, 360, (130, 160, 215), -1)


def foiled(face):
    rows, columns = np.mgrid[: SIZE[1], : SIZE[0]]
    face[:] = face * 0.65 + 45 + 35 * np.sin(((columns + 0.7 * rows) / 40)[..., None] + (0, 2.1, 4.2))


def bent(face):
    rows, columns = np.mgrid[: SIZE[1], : SIZE[0]].astype(np.float32)
    bulge = 9 * np.exp(-((rows - 260) ** 2 + (columns - 150) ** 2) / 80**2)
    face[:] = cv2.remap(
        face, columns + bulge, rows + bulge, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )


@pytest.mark.parametrize("spoil", [creased, signed, under_a_counter, under_a_thumb, foiled, bent])
def test_a_blemish_leaves_a_card_what_it_was(cinderella, art, spoil):
    face = art["ball-dress"].copy()
    spoil(face)
    assert names(alone(cinderella, face)) == {"ball-dress": 1}


def test_a_grey_picture_is_named_but_not_surely(cinderella, art):
    table = cloth("wood", 300, 300)
    lay(table, art["bruno"], MIDDLE)
    grey = cv2.cvtColor(cv2.cvtColor(filmed(table), cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    [card] = cinderella.read(grey)
    assert (card.face, card.sure) == ("bruno", False)
    assert card.others and "bruno" not in card.others


def test_untaught_cards_of_the_same_pack_are_left_out(art):
    recogniser = taught(dict(list(art.items())[::2]))
    for face in list(art.values())[1::2]:
        assert alone(recogniser, face) == []


def test_a_shared_frame_is_not_enough_even_with_one_face_taught():
    recogniser = taught({"only": cartoon(0, 3, (300, 300), outlined=False)})
    for seed in range(1, 12):
        assert not any(card.sure for card in alone(recogniser, cartoon(seed, 3 + seed % 4, (300, 300))))


def test_one_pip_or_one_colour_makes_another_card():
    recogniser = taught({"four": pips(4), "six": pips(6)})
    assert names(alone(recogniser, pips(4))) == {"four": 1}
    assert names(alone(recogniser, pips(6), "gingham")) == {"six": 1}
    for untaught in pips(5), pips(7), pips(4, RED):
        assert not any(card.sure for card in alone(recogniser, untaught))


def test_pips_that_also_fit_a_row_further_on_do_not_hide_their_card():
    faces = {str(count): pips(count) for count in (4, 6, 7)}
    recogniser = taught(faces)
    for degrees in range(0, 180, 23):
        for name, face in faces.items():
            assert names(alone(recogniser, face, "baize", degrees)) == {name: 1}


def test_a_missing_pip_is_not_taken_for_something_lying_on_the_card(art):
    def with_pips(count):
        return np.vstack([art["coach"][:100], pips(count)[100:]])

    assert names(alone(taught({"five": with_pips(5)}), with_pips(4))) == {"five?": 1}


def test_twins_are_told_apart_by_a_numeral_and_a_third_is_neither(art):
    recogniser = taught({str(value): numbered(art["coach"], value) for value in (3, 5)})
    for value in 3, 5:
        assert names(alone(recogniser, numbered(art["coach"], value))) == {str(value): 1}
    [card] = alone(recogniser, numbered(art["coach"], 8))
    assert not card.sure
    assert {card.face, *card.others} == {"3", "5"}


@pytest.mark.parametrize("value", [1, 5, 8])
def test_another_numeral_on_a_taught_picture_is_not_sure(art, value):
    recogniser = taught({"three": numbered(art["bruno"], 3)})
    assert names(alone(recogniser, numbered(art["bruno"], value))) == {"three?": 1}


def test_a_taught_picture_in_other_colours_is_not_sure(cinderella, art):
    assert names(alone(cinderella, art["ball-dress"][..., ::-1].copy())) == {"ball-dress?": 1}


def test_the_same_picture_under_two_names_is_never_sure(art):
    recogniser = taught({"one": art["clock"], "other": art["clock"], "third": art["coach"]})
    [card] = alone(recogniser, art["clock"])
    assert not card.sure
    assert {card.face, card.others[0]} == {"one", "other"}


def test_several_faces_of_one_name_are_not_rivals(art):
    views = [art["clock"], cv2.GaussianBlur(art["clock"], (0, 0), 2), art["coach"]]
    recogniser = Recogniser([LearntFace.learn("set", view) for view in views])
    assert names(alone(recogniser, art["clock"])) == names(alone(recogniser, art["coach"])) == {"set": 1}


def test_plain_square_cartoons_are_sure():
    squares = {str(seed): cartoon(seed, 3, (300, 300), outlined=seed % 2) for seed in range(6)}
    recogniser = taught(squares)
    for name, face in squares.items():
        assert names(alone(recogniser, face, "baize", 70 * int(name))) == {name: 1}


@pytest.mark.parametrize("kind", ["wood", "gingham", "baize"])
def test_bare_cloth_gives_no_card_whatever_it_resembles(misfitz, kind):
    stripes = cv2.resize(cloth("wood", 100, 180), SIZE)
    cv2.circle(stripes, (60, 60), 25, RED, -1)
    for recogniser in misfitz, taught({"back": lattice(), "stripes": stripes}):
        assert recogniser.read(filmed(cloth(kind))) == []
        assert recogniser.read(filmed(cloth(kind)), (100, 50, 360, 450), LENGTH) == []


def test_a_patterned_back_is_one_card(art):
    assert names(alone(taught({"back": lattice(), "coach": art["coach"]}), lattice())) == {"back": 1}


def test_known_cards_cover_others_and_are_not_reported(cinderella, art):
    table = cloth("wood", 400, 340)
    fan(table, [art["palace"]] * 3, (200, 170))
    picture = filmed(table)
    bottom, *known = sorted(cinderella.read(picture, card_size=LENGTH), key=lambda card: card.corners[0][0])
    [card] = cinderella.read(picture, (20, 20, 380, 320), LENGTH, known)
    assert card.sure
    assert np.abs(np.subtract(card.corners[0], bottom.corners[0])).max() < 2


def test_a_card_is_still_there_nudged_or_half_covered_but_not_gone_or_replaced(cinderella, art):
    def table_with(*laid):
        table = cloth("wood", 300, 300)
        for name, centre in laid:
            lay(table, art[name], centre, 25)
        return filmed(table)

    [card] = cinderella.read(table_with(("clock", MIDDLE)))
    nudged = cinderella.still_there(table_with(("clock", (153, 152))), card)
    assert np.subtract(nudged.corners, card.corners) == pytest.approx(np.tile((3, 2), (4, 1)), abs=1)
    assert cinderella.still_there(table_with(("clock", MIDDLE), ("coach", (205, 175))), card)
    assert cinderella.still_there(table_with(), card) is None
    assert cinderella.still_there(table_with(("coach", MIDDLE)), card) is None
    assert cinderella.still_there(table_with(), replace(card, corners=((900, 900),) * 4)) is None


@pytest.mark.parametrize("shape", [(1, 1), (9, 9), (10, 3000), (200, 200)])
def test_odd_pictures_and_blank_faces_give_nothing(cinderella, shape):
    blank = np.full((*shape, 3), 255, np.uint8)
    assert cinderella.read(blank) == []
    assert cinderella.read(blank, (-50, -50, 5000, 5000), LENGTH) == []
    assert cinderella.read(blank, (4000, 4000, 5000, 5000), LENGTH) == []
    assert alone(taught({"blank": blank}), cartoon(0)) == []


def test_sightings_that_keep_taking_each_others_place_do_not_stall_a_reading(cinderella, art, monkeypatch):
    replaced = []

    def take_its_place(search, sighting, _):
        replaced.append(sighting)
        assert len(replaced) < 100
        search.sightings = [copy(one) if one is sighting else one for one in search.sightings]

    monkeypatch.setattr(CardSearch, "_try_strip", take_its_place)
    assert names(alone(cinderella, art["clock"])) == {"clock": 1}
    assert len(replaced) > 1


def test_no_faces_is_an_error():
    with pytest.raises(VisionError, match="no faces"):
        Recogniser.learn({})
