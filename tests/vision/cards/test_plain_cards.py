"""Families of plain cards, which differ by an ink, a hatching or a numeral."""

from itertools import product

import cv2
import numpy as np
import pytest

from tests.vision.cards.made import INK, PAPER, SIZE, cloth, filmed, lay, pips
from tests.vision.cards.test_lamps import ours
from tests.vision.cards.test_recogniser import LENGTH, alone, names, taught

INKS = {"red": (40, 45, 200), "green": (80, 140, 20), "purple": (120, 45, 85)}
BLUE, GREEN = (190, 100, 20), (95, 150, 15)


def ovals(ink, hatched):
    face = np.full((*SIZE[::-1], 3), PAPER, np.uint8)
    for y in 115, 237:
        cv2.ellipse(face, (114, y), (75, 36), 0, 0, 360, ink, 3, cv2.LINE_AA)
        for x in range(-70, 71, 5) if hatched else ():
            half = round(36 * (1 - (x / 75) ** 2) ** 0.5)
            cv2.line(face, (114 + x, y - half), (114 + x, y + half), ink, 1)
    return face


def field(colour, numeral):
    """A numeral in a white disc, on a field of its own colour."""
    face = np.full((*SIZE[::-1], 3), PAPER, np.uint8)
    face[14:-14, 14:-14] = colour
    cv2.circle(face, (114, 176), 92, PAPER, -1, cv2.LINE_AA)
    for ink, width in (INK, 20), (colour, 14):
        cv2.putText(face, str(numeral), (64, 226), cv2.FONT_HERSHEY_SIMPLEX, 5, ink, width, cv2.LINE_AA)
    return face


def test_thin_lines_are_told_apart_by_ink_and_by_hatching():
    faces = {f"{ink} {hatched}": ovals(INKS[ink], hatched) for ink, hatched in product(INKS, (False, True))}
    recogniser = taught(faces)
    for name, face in faces.items():
        assert names(alone(recogniser, face, "baize")) == {name: 1}


@pytest.mark.parametrize(("ink", "hatched"), [("green", False), ("purple", False), ("red", True)])
def test_thin_lines_of_an_untaught_ink_or_hatching_are_not_sure(ink, hatched):
    recogniser = taught({"red": ovals(INKS["red"], False)})
    assert not any(card.sure for card in alone(recogniser, ovals(INKS[ink], hatched), "baize"))


def test_a_green_field_is_not_a_blue_one_but_a_faded_and_yellowed_one_is():
    recogniser = taught({"blue": field(BLUE, 4)})
    assert names(alone(recogniser, field(GREEN, 4))) == {"blue?": 1}
    aged = (0.7 * field(BLUE, 4) + 0.3 * np.array(PAPER)) * (0.75, 0.92, 1)
    assert names(alone(recogniser, aged.astype(np.uint8))) == {"blue": 1}


def test_a_three_is_not_bent_into_an_eight():
    recogniser = taught({str(numeral): field(BLUE, numeral) for numeral in (0, 5, 8)})
    assert not any(card.sure for card in alone(recogniser, field(BLUE, 3)))


def test_a_double_headed_card_is_sure_when_half_covered():
    half = ours("prince")[30:206]
    court = np.vstack([half, half[::-1, ::-1]])
    table = cloth("baize", 320, 360)
    lay(table, court, (160, 130), 5)
    lay(table, ours("coach"), (160, 215), 80)
    cards = taught({"court": court, "coach": ours("coach")}).read(filmed(table), card_size=LENGTH)
    assert names(cards) == {"court": 1, "coach": 1}


@pytest.mark.parametrize(("count", "due"), [(4, "four"), (5, "four?")])
def test_a_shadows_edge_is_no_misprint_and_hides_none(count, due):
    table = cloth("baize", 300, 300)
    lay(table, pips(count), (150, 150), 25)
    light = cv2.GaussianBlur(np.where(np.arange(300) < 168, 1, 0.6)[:, None] * np.ones(300), (0, 0), 1.5)
    cards = taught({"four": pips(4)}).read(filmed(table * light[..., None]), card_size=LENGTH)
    assert names(cards) == {due: 1}


def with_small_numeral(face, numeral, x, y):
    """About 6 mm tall, on a real card."""
    face = face.copy()
    cv2.rectangle(face, (x - 6, y - 6), (x + 30, y + 32), PAPER, -1)
    cv2.putText(face, str(numeral), (x, y + 24), cv2.FONT_HERSHEY_DUPLEX, 1.1, INK, 3, cv2.LINE_AA)
    return face


@pytest.mark.parametrize(("own", "other"), [(8, 3), (3, 8), (5, 6), (1, 7)])
@pytest.mark.parametrize("picture", ["illustrated", "plain"])
def test_a_twin_with_another_small_numeral_is_not_sure(picture, own, other):
    face, place = (ours("palace"), (24, 24)) if picture == "illustrated" else (pips(4), (90, 150))
    recogniser = taught({"card": with_small_numeral(face, own, *place)})
    assert names(alone(recogniser, with_small_numeral(face, own, *place))) == {"card": 1}
    assert names(alone(recogniser, with_small_numeral(face, other, *place))) == {"card?": 1}


def test_the_ghost_of_a_missing_pip_is_no_print():
    """On smooth paper, a trace of one grey level can have the very shape of the print."""
    ghost = pips(5)
    ghost[140:215] = (0.995 * np.array(PAPER) + 0.005 * ghost[140:215]).round()
    table = cloth("baize", 300, 300)
    lay(table, ghost, (150, 150), 25)
    assert not any(card.sure for card in taught({"five": pips(5)}).read(table, card_size=LENGTH))
