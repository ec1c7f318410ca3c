"""Whether a card has a face's colours, allowing for the lamp, the camera and fading."""

from dataclasses import dataclass

import numpy as np

from vision.cards.flat import Array

DARKEST = 50
"""Grey levels added before colours are compared, since the colour of a dark spot is mostly noise."""
PLAIN = 0.001
"""The variance of hue in a face that is all but grey."""
HUE_SLACK = 0.12
"""The difference of hue, as a logarithm of ratios, that mixed light makes across a card."""
OPPONENTS = np.array([-1j, -1 + 0.5j, 1 + 0.5j], np.complex64)
"""From blue, green and red to red against green, and yellow against blue."""


@dataclass(frozen=True, slots=True)
class Colouring:
    tint: Array
    """For each spot, from 0 to 1: the print agrees, but in another colour."""
    vividness: float
    """The card's colours over the face's: 0 in a grey picture, and 1 if the face has too few to tell."""
    cast: float
    """How coloured the lamp would have to be, as a logarithm of ratios."""


def compare_colours(taught: Array, seen: Array, agreement: Array) -> Colouring:
    # The outermost spots take in some of the table.
    inner = np.zeros_like(agreement)
    inner[1:-1, 1:-1] = agreement[1:-1, 1:-1]
    trust = inner.ravel() + 1e-4
    trust /= trust.sum()
    face, face_light = _hues(taught, trust)
    card, card_light = _hues(seen, trust)
    strengths, shared = np.abs(face) ** 2, (face.conj() * card).real
    vividness = float((shared @ trust + PLAIN) / (strengths @ trust + PLAIN))
    expected = face * np.clip(shared / (strengths + 1e-6), max(vividness, 0.3) / 2, max(vividness, 0.5) * 2)
    miss = np.abs(card - expected) / (HUE_SLACK + 0.5 * np.maximum(np.abs(expected), np.abs(card)))
    tint = inner * np.clip(2 * miss - 1.5, 0, 1).reshape(inner.shape)
    return Colouring(tint, vividness, abs(card_light - face_light))


def _hues(colours: Array, trust: Array) -> tuple[Array, complex]:
    """Each spot's hue under a lamp that makes the card grey on the whole, and that lamp's own."""
    colours = colours.reshape(-1, 3)
    light = trust @ colours + 5
    hues = np.log(colours * (128 / light) + DARKEST) @ OPPONENTS
    return hues - hues @ trust, complex(np.log(light) @ OPPONENTS)
