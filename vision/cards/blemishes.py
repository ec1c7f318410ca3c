"""Decides whether the places where a card differs from a face are blemishes, or show another card.

Glare, a finger, a counter or a pen leave the card what it was. Other print on the same paper makes it another
card.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.comparing import INSIDE
from vision.cards.flat import COLUMNS, HEIGHT, ROWS, WIDTH, Array, quantile
from vision.cards.sightings import Sighting

CLASHING = 0.5
"""The clash at which two prints have no more in common than not."""
CRISP_CLASHING, STANDS_OUT = 0.25, 6
"""A lesser clash counts too, if it is this many times what nine tenths of the card stay below."""
MISPRINT = 3
"""Clashing spots, side by side, that another numeral gives."""
GLARE = 0.08
"""Of the paper's brightness. Even light varies by less across a card."""
OTHER_COLOUR = 0.22
"""Of the paper's brightness: the difference in colour of something that is not this card's ink on paper."""
OVEREXPOSED = 245
"""The grey level from which a camera shows no print at all."""
COVER_RIM = 24
"""Spots of the card's rim that something lying across it takes. A corner numeral takes fewer."""
LEAST_OBJECT = 25
"""Spots that a fingertip, a counter or a die covers at least."""
LEAST_PLAIN_OBJECT = 10
"""The same, for a plain thing, whose own edge hides the clash round its rim."""
THICK = 5
"""Flat pixels: wider than a crease or a pen stroke, even blurred."""
ONE_SIDED, THIN = 0.08, 0.4
"""The most that a stroke has, of its own strength, in the opposite sense and in thick parts."""
STROKE = 11
"""Flat pixels. A shorter stroke is all that makes a 3 an 8."""
STROKE_FADE = 0.28
"""Of a stroke's strength at its clearest. It is followed for as long as it keeps this much."""
PAPER = 0.06
"""Of the paper's brightness: the difference in colour within which a spot is the card's blank paper."""
ONE_COLOUR = 50
"""The variance, in grey levels squared, of a face that is all but one colour."""
MOST_PATCHES = 4
"""The largest patches, which are all that is looked into."""

KERNEL_3 = np.ones((3, 3), np.uint8)
RIM = np.pad(np.zeros((ROWS - 4, COLUMNS - 4), bool), 2, constant_values=True)
EDGE = np.pad(np.zeros((ROWS - 2, COLUMNS - 2), bool), 1, constant_values=True)
KERNEL_5 = np.ones((5, 5), np.uint8)


@dataclass(frozen=True, slots=True)
class Blemishes:
    """How many spots of a card clash with a face, apart from those under glare."""

    total: int = 0
    misprinted: int = 0
    """In the largest patch that nothing lying on the card would account for."""


def blemishes(sighting: Sighting, shown: Array) -> Blemishes:
    # Beside a covering card, its edge and shadow may still clash.
    clash = sighting.comparison.clash * cv2.erode(shown.astype(np.uint8), KERNEL_3)
    clash *= ~_table_at_margin(clash > CRISP_CLASHING, sighting.comparison.detail)
    # On a card that is crisp everywhere else, a smaller difference tells.
    usual = quantile(clash[shown], 0.9) if shown.any() else 0
    clashing = clash > min(CLASHING, max(CRISP_CLASHING, STANDS_OUT * usual))
    if not clashing.any():
        return Blemishes()
    seen, expected = sighting.seen.colours, _expected_colours(sighting, shown)
    light, due = seen.mean(axis=2), expected.mean(axis=2)
    paper = quantile(due, 0.95) + 10
    # A missing pip is brighter than it should be too, but no brighter than the paper round it.
    brighter = np.minimum(light - due, cv2.dilate(light, KERNEL_5) - cv2.dilate(due, KERNEL_5))
    unglared = brighter < GLARE * paper
    total = int(((clash > CLASHING) & unglared).sum())
    foreign = np.abs(seen - expected).max(axis=2) > OTHER_COLOUR * paper
    beside_cover = cv2.dilate((~shown).astype(np.uint8), KERNEL_3, iterations=3) > 0
    bare, papery = sighting.comparison.bare, _paper_coloured(sighting, shown & ~clashing, PAPER * paper)

    count, labels = cv2.connectedComponents(clashing.astype(np.uint8))
    patches = labels.astype(np.intp)
    sizes = np.bincount(patches.ravel(), minlength=count)
    telling = np.bincount(patches[unglared & (cv2.dilate(light, KERNEL_3) < OVEREXPOSED)], minlength=count)
    for number in 1 + np.argsort(-telling[1:])[:MOST_PATCHES]:
        if telling[number] < MISPRINT:
            break
        patch = patches == number
        thing = sizes[number] >= LEAST_OBJECT and foreign[patch].mean() > 0.5
        thing |= sizes[number] >= LEAST_PLAIN_OBJECT and bare[patch].mean() > 0.25
        # Bare paper where there should be print is no thing lying on it.
        thing &= (bare & papery)[patch].mean() < 0.15
        covered = thing or (patch & RIM).sum() >= COVER_RIM or beside_cover[patch].mean() > 0.7
        if not covered and not _is_stroke(sighting, patch):
            return Blemishes(total, int(telling[number]))
    return Blemishes(total)


def _table_at_margin(clashing: Array, detail: Array) -> Array:
    """Where the table shows at a bare margin. Print in the middle of a card places its edges only roughly."""
    slivers = np.zeros_like(clashing)
    if (clashing & EDGE).any():
        patches = cv2.connectedComponents(clashing.astype(np.uint8))[1]
        for number in np.unique(patches[clashing & EDGE]):
            patch = patches == number
            if RIM[patch].all() and detail[patch].mean() < 0.5:
                slivers |= patch
    return slivers


def _paper_coloured(sighting: Sighting, unclashing: Array, slack: float) -> Array:
    """The spots that have the colour of the card where its face is blank, if much of it is."""
    seen, blank = sighting.seen.colours, unclashing & (sighting.comparison.detail < 0.5)
    if blank.sum() < LEAST_OBJECT:
        return np.zeros_like(blank)
    papery: Array = np.abs(seen - np.median(seen[blank], axis=0)).max(axis=2) < slack
    return papery


def _is_stroke(sighting: Sighting, patch: Array) -> bool:
    """A crease or a pen makes thin lines, all lighter or all darker. Other print is both, or is thick."""
    inside, around = (
        cv2.resize(spots, (WIDTH, HEIGHT), interpolation=cv2.INTER_NEAREST) > 0
        for spots in (patch.astype(np.uint8), cv2.dilate(patch.astype(np.uint8), KERNEL_5))
    )
    taught, seen = sighting.comparison.greys
    ring = around & ~inside
    if not ring.any():
        return False
    difference = seen - sighting.comparison.contrast[patch].mean() * taught
    difference = (difference - np.median(difference[ring])) * INSIDE
    lighter, darker = (np.maximum(sign * difference, 0) for sign in (1, -1))
    weaker, stronger = sorted((lighter, darker), key=lambda side: float((side[inside] ** 2).sum()))
    thick = cv2.morphologyEx(stronger, cv2.MORPH_OPEN, np.ones((THICK, THICK), np.uint8))
    mark, other, body = (float((side[inside] ** 2).sum()) for side in (stronger, weaker, thick))
    if _mark_length(stronger, inside) < STROKE:
        return False
    return other < ONE_SIDED * mark and body < THIN * mark


def _mark_length(marks: Array, inside: Array) -> int:
    """The length of the strongest mark in a patch, followed out of it."""
    peak = np.argmax(marks * inside)
    strong = cv2.dilate((marks > STROKE_FADE * marks.flat[peak]).astype(np.uint8), KERNEL_3)
    parts = cv2.connectedComponents(strong)[1]
    return max(cv2.boundingRect((parts == parts.flat[peak]).astype(np.uint8))[2:]) - 2


def _expected_colours(sighting: Sighting, shown: Array) -> Array:
    """The face's colours in the card's light, judged by the spots that do not clash."""
    taught, seen = sighting.pattern.colours, sighting.seen.colours
    trust = (((1 - sighting.comparison.clash) ** 4 * shown * ~RIM).ravel() + 1e-6).astype(np.float32)
    trust /= trust.sum()
    face, card = taught.reshape(-1, 3), seen.reshape(-1, 3)
    face_mean, card_mean = trust @ face, trust @ card
    # A face of one colour says little of the contrast, which then follows the brightness.
    shared = trust @ ((face - face_mean) * (card - card_mean)) + ONE_COLOUR * card_mean / (face_mean + 1)
    expected: Array = (taught - face_mean) * shared / (
        trust @ (face - face_mean) ** 2 + ONE_COLOUR
    ) + card_mean
    return expected
