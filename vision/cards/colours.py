"""Whether a card has a face's colours, allowing for the lamp, the camera and fading."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.flat import COLUMNS, ROWS, Array

DARKEST = 50
"""Grey levels added before colours are compared, since the colour of a dark spot is mostly noise."""
PLAIN = 0.001
"""The variance of hue in a face that is all but grey."""
HUE_SLACK = 0.08
"""The difference of hue, as a logarithm of ratios, that noise and compression make."""
HUE_WINDOW = 5
"""Spots across. Colour that changes more slowly than this may be foil, or daylight beside a lamp."""
INNER = np.pad(np.ones((ROWS - 2, COLUMNS - 2), np.float32), 1)
"""The outermost spots take in some of the table."""
OPPONENTS = np.array([-1j, -1 + 0.5j, 1 + 0.5j], np.complex64)
"""From blue, green and red to red against green, and yellow against blue."""
WARM = complex(np.exp(1j * np.radians(65)))
"""The way in which lamps differ from each other: towards orange, or back towards blue."""
WARMEST = 2.0
"""Logarithms of ratios. Under a lamp with less blue than a candle's, blue ink cannot be told from black."""
PAPER = 0.15
"""The share of a face, its palest, that is taken for paper: about what a margin and a title leave bare."""
WHITE_OBJECT_LEVEL, WHITE_OBJECT_SHARE = 0.75, 0.03
"""Of the paper's brightness in one colour, which few things but white paper reach; and a share of a scene."""


@dataclass(frozen=True, slots=True)
class Colouring:
    """How a card's colours compare with a face's."""

    tint: Array
    """For each spot, from 0 to 1: the print does not clash, but its colour does."""
    vividness: float
    """The card's colours over the face's: 0 in a grey picture, and 1 if the face has too few to tell."""
    cast: complex
    """The card's colour on the whole against the face's, as logarithms of ratios: the lamp's, or its own."""
    colourful: bool
    """Whether the face has inks of more than one colour, counting the paper."""


def compare_colours(taught: Array, seen: Array, agreement: Array, clash: Array) -> Colouring:
    trust = spot_weights(agreement)
    face, face_light = _hues(taught, trust)
    card, card_light = _hues(seen, trust)
    strengths, shared = np.abs(face) ** 2, (face.conj() * card).real
    strength = float(strengths @ trust)
    vividness = float(shared @ trust + PLAIN) / (strength + PLAIN)
    expected = face * np.clip(shared / (strengths + 1e-6), max(vividness, 0.3) / 2, max(vividness, 0.5) * 2)
    miss = np.abs(card - expected) / (HUE_SLACK + 0.5 * np.maximum(np.abs(expected), np.abs(card)))
    tint = INNER * freedom_from_clash(clash) * np.clip(2 * miss - 1.5, 0, 1).reshape(ROWS, COLUMNS)
    return Colouring(tint, vividness, card_light - face_light, strength > PLAIN)


def lamp_cast(taught: Array, seen: Array, agreement: Array) -> tuple[complex, Array]:
    """As much of the cast on the card's paper as a lamp could have given it, and that paper's colour."""
    face, card, trust = taught.reshape(-1, 3), seen.reshape(-1, 3), spot_weights(agreement)
    palest = np.argsort(-face.min(axis=1))
    paper = palest[: 1 + np.searchsorted(np.cumsum(trust[palest]), PAPER)]
    face_paper, card_paper = (np.average(each[paper], 0, trust[paper]) + 5 for each in (face, card))
    cast = complex(np.log(card_paper / face_paper) @ OPPONENTS)
    return WARM * min(max((cast / WARM).real, -WARMEST), WARMEST), card_paper


def scene_rules_out_lamp(around: Array, paper: Array, lamp: complex) -> bool:
    """Whether anything `around` a card is bright in the very colour that the lamp is supposed to lack."""
    lacking, ample = (0, 2) if (lamp / WARM).real > 0 else (2, 0)
    against_paper = (around.reshape(-1, 3) + 5) / paper
    bright = against_paper[:, lacking] > WHITE_OBJECT_LEVEL * np.maximum(1, 2 * against_paper[:, ample])
    return bool(bright.mean() > WHITE_OBJECT_SHARE)


def freedom_from_clash(clash: Array) -> Array:
    """From 0 to 1: how free each spot and its neighbours are of clash."""
    return np.clip(1 - 2 * cv2.dilate(clash, np.ones((3, 3), np.uint8)), 0, 1)


def spot_weights(agreement: Array) -> Array:
    trust: Array = (agreement * INNER).ravel() + 1e-4
    trust /= trust.sum()
    return trust


def _hues(colours: Array, trust: Array) -> tuple[Array, complex]:
    """Each spot's hue against its surroundings, and the card's colour on the whole."""
    colours = colours.reshape(-1, 3)
    light = trust @ colours + 5
    levels = np.log(colours * (128 / light) + DARKEST).reshape(ROWS, COLUMNS, 3)
    hues = (levels - cv2.blur(levels, (HUE_WINDOW, HUE_WINDOW))).reshape(-1, 3) @ OPPONENTS
    return hues, complex(np.log(light) @ OPPONENTS)
