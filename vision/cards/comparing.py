"""Compares a flat card with a face, spot by spot."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.faces import Face
from vision.cards.fitting import Stencil
from vision.cards.flat import HEIGHT, WIDTH, Array, print_of, shrunk

SPOT = 4
"""Flat pixels between spots. Each spot is judged with its neighbours, over about a corner numeral's area."""
ROWS, COLUMNS = HEIGHT // SPOT, WIDTH // SPOT
SPOTS = (np.mgrid[:ROWS, :COLUMNS][::-1].reshape(2, -1).T * SPOT + (SPOT - 1) / 2).astype(np.float32)
"""Each spot's centre on the flat card."""
RIM = 3
"""Flat pixels left out all round, where a taught picture may show table and a card is worn."""
FAINT = 0.06
"""Of a face's mean print energy. Below this a spot is blank."""
NOISE = 0.5
"""Print energy, in grey levels squared, that a camera adds to blank paper."""

INSIDE = np.pad(np.ones((HEIGHT - 2 * RIM, WIDTH - 2 * RIM), np.float32), RIM)


def spots_of(values: Array) -> Array:
    return cv2.GaussianBlur(shrunk(values, SPOT), (3, 3), 0.9)


def inner_print(grey: Array) -> Array:
    inner = cv2.copyMakeBorder(grey[RIM:-RIM, RIM:-RIM], RIM, RIM, RIM, RIM, cv2.BORDER_REPLICATE)
    detail: Array = print_of(inner) * INSIDE
    return detail


class Look:
    """How a flat card, taught or seen, looks."""

    def __init__(self, flat: Array) -> None:
        self.flat = flat
        self.grey = cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY)
        self.print = inner_print(self.grey)
        self.energy = spots_of(self.print * self.print)


class Pattern(Look):
    """A face made ready for fitting and comparing."""

    def __init__(self, face: Face) -> None:
        super().__init__(face.flat)
        self.face = face
        self.rough = Stencil(self.grey, 2)
        self.fine = Stencil(self.grey, 1)


@dataclass(frozen=True, slots=True)
class Comparison:
    """Maps over a card's spots."""

    detail: Array
    """From 0 where the face is blank to 1 where it is printed."""
    likeness: Array
    """The correlation of the two prints."""
    agreement: Array
    """From 0 to 1: the face's print is there."""
    clash: Array
    """From 0 to 1: one has print that the other has not."""


def compare(face: Look, seen: Look) -> Comparison:
    shared = spots_of(face.print * seen.print)
    floor = FAINT * float(face.energy.mean()) + NOISE
    detail = face.energy / (face.energy + floor)
    likeness = shared / np.sqrt(face.energy * seen.energy + 1e-3)
    agreement = detail * np.clip((likeness - 0.5) / 0.3, 0, 1)

    # The card's contrast, from the spots that agree: nearby ones where there are any, for glare and shadow.
    trust = agreement + 1e-4
    contrasts = 0.5 * np.log((seen.energy + 0.05) / (face.energy + 0.05))
    overall = float((trust * contrasts).sum() / trust.sum())
    nearby = cv2.GaussianBlur(cv2.merge([trust * (contrasts - overall), trust]), (9, 9), 2)
    gain = np.exp(overall + nearby[..., 0] / (nearby[..., 1] + 0.03))
    both = seen.energy + gain * gain * face.energy
    quiet = 6 * floor * np.maximum(gain * gain, np.exp(2 * overall)) + 2 * NOISE
    clash = np.minimum((both - 2 * gain * shared) / (both + quiet), 1)
    return Comparison(detail, likeness, agreement, clash)
