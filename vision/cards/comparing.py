"""Compares a flat card with a face, spot by spot."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.cards.colours import Colouring, compare_colours
from vision.cards.faces import LearntFace
from vision.cards.fitting import FitTemplate
from vision.cards.flat import HEIGHT, SPOT, WIDTH, Array, print_detail, shrunk

RIM = 3
"""Flat pixels left out all round, where a taught picture may show table and a card is worn."""
FAINT = 0.06
"""Of a face's mean print energy. Below this a spot is blank."""
SPARSE = 0.3
"""The least share of a face that is taken to be printed, lest the grain of much bare paper pass for print."""
NOISE = 0.5
"""Print energy, in grey levels squared, that a camera adds to blank paper."""
ALIKE = (0.5, 0.8)
"""Correlations: from what unrelated spots often reach, to what the same print seldom misses."""
BLURS = (0.0, 0.9, 1.4, 2.0)
"""Flat pixels. The sharper of two prints is blurred to match the other."""

INSIDE = np.pad(np.ones((HEIGHT - 2 * RIM, WIDTH - 2 * RIM), np.float32), RIM)


def mean_by_spot(values: Array) -> Array:
    return cv2.GaussianBlur(shrunk(values, SPOT), (3, 3), 0.9)


def ramp(values: Array, low: float, high: float) -> Array:
    """From 0 at `low` to 1 at `high`."""
    return np.asarray(np.minimum(np.maximum((values - low) / (high - low), 0), 1))


class PrintDetail(NamedTuple):
    """A flat card at one blur: its greys, their fine detail, and the strength of that detail."""

    grey: Array
    detail: Array
    energy: Array
    """At each spot."""


class FlatImage:
    """The flat picture of a face or of a card in the scene, with the greys and colours used to compare it."""

    def __init__(self, flat: Array) -> None:
        self.flat = flat
        self.grey = cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY)
        self.colours = mean_by_spot(flat).astype(np.float32)
        self._prints: dict[float, PrintDetail] = {}

    def print(self, blur: float) -> PrintDetail:
        if blur not in self._prints:
            grey: Array = self.grey.astype(np.float32)
            grey = cv2.GaussianBlur(grey, (7, 7), blur) if blur else grey
            inner = cv2.copyMakeBorder(grey[RIM:-RIM, RIM:-RIM], RIM, RIM, RIM, RIM, cv2.BORDER_REPLICATE)
            detail = print_detail(inner) * INSIDE
            self._prints[blur] = PrintDetail(grey, detail, mean_by_spot(detail * detail))
        return self._prints[blur]


class FacePattern(FlatImage):
    """A learnt face's flat picture, with the templates that fit it to a card."""

    def __init__(self, face: LearntFace) -> None:
        super().__init__(face.flat)
        self.face = face
        self.rough = FitTemplate(self.grey, 2)

    @cached_property
    def soft(self) -> FitTemplate:
        """Pulls from twice as far as `rough`."""
        return FitTemplate(self.grey, 2, softness=2)

    @cached_property
    def fine(self) -> FitTemplate:
        return FitTemplate(self.grey, 1)


@dataclass(frozen=True, slots=True)
class Comparison:
    """Where a card agrees and clashes with a face. Most fields hold one value for each spot."""

    detail: Array
    """From 0 to 1: the face is printed here, not blank."""
    agreement: Array
    """From 0 to 1: the face's print is there."""
    clash: Array
    """From 0 to 1: one has print that the other has not."""
    bare: Array
    """True where the card has next to none of the print that the face has."""
    contrast: Array
    """The card's over the face's."""
    greys: tuple[Array, Array]
    """The flat face and the flat card, equally sharp."""
    colouring: Colouring


def compare(face: FlatImage, seen: FlatImage) -> Comparison:
    taught, found, shared, likeness = _at_equal_sharpness(face, seen)
    taught_energy, seen_energy = taught.energy, found.energy
    mean = float(taught_energy.mean())
    where_printed = float(np.square(taught_energy).mean()) / (mean + 1e-6)
    floor = FAINT * max(mean, SPARSE * where_printed) + NOISE
    detail = taught_energy / (taught_energy + floor)
    agreement = detail * ramp(likeness, *ALIKE)

    # The card's contrast, from the spots that agree: nearby ones where there are any, for glare and shadow.
    trust = agreement + 1e-4
    contrasts = np.log((seen_energy + 0.05) / (taught_energy + 0.05))
    overall = float((trust * contrasts).sum() / trust.sum())
    nearby = cv2.GaussianBlur(cv2.merge([trust * (contrasts - overall), trust]), (9, 9), 2)
    gain = np.exp(overall + nearby[..., 0] / (nearby[..., 1] + 0.03))

    both = seen_energy + gain * taught_energy + 1e-3
    quiet = 6 * floor * np.maximum(gain, np.float32(np.exp(overall))) + 2 * NOISE
    clash = np.minimum((both - 2 * np.sqrt(gain) * shared) / (both + quiet), 1)
    # Glare leaves a fainter copy of the print, which contradicts nothing.
    clash *= 1 - ramp(seen_energy / both, 0.35, 0.2) * ramp(likeness, 0.2, 0.5)
    colouring = compare_colours(face.colours, seen.colours, agreement, clash)
    return Comparison(
        detail,
        agreement,
        clash,
        seen_energy < 0.15 * both,
        np.sqrt(gain),
        (taught.grey, found.grey),
        colouring,
    )


def _at_equal_sharpness(face: FlatImage, seen: FlatImage) -> tuple[PrintDetail, PrintDetail, Array, Array]:
    """Both prints, their product and their correlation, at the blur where they are most alike."""

    def tried(
        face_blur: float, seen_blur: float
    ) -> tuple[float, tuple[PrintDetail, PrintDetail, Array, Array]]:
        taught, found = face.print(face_blur), seen.print(seen_blur)
        shared = mean_by_spot(taught.detail * found.detail)
        # Without the grain, a smooth blank would by chance look like a very faint copy of a missing pip.
        likeness = shared / np.sqrt(taught.energy * (found.energy + NOISE / 4) + 1e-3)
        return float(np.square(np.maximum(likeness, 0) * likeness).sum()), (taught, found, shared, likeness)

    best = start = tried(0, 0)
    for steps in [(blur, 0.0) for blur in BLURS[1:]], [(0.0, blur) for blur in BLURS[1:]]:
        for blurs in steps:
            if (trial := tried(*blurs))[0] <= best[0]:
                break
            best = trial
        if best is not start:
            break
    return best[1]
