"""A small picture of the flat table in even light, and how two of them differ."""

import math
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.facts import Picture
from vision.watching.plane import Plane, TopView
from vision.watching.shapes import Array, Mask, closed, grown, share

AREA = 256 * 144
"""Pixels. Under a Pi camera a card is then 20 long, an arm 12 wide and a finger 3."""
FLOOR = 20.0
"""Grey levels added before taking ratios, which would otherwise make much of the noise in dark places."""
LEAST_EDGE = 0.03
"""Log brightness. The fine detail of a step of 15%; a soft shadow has less."""
LEAST_TINT = 0.035
"""A colour's share of the light. Skin differs by about this from wood, and by more from any cloth."""
LEAST_SHADE = 0.12
"""Log brightness. Inside an outline, this much is the thing itself."""
OUTLINE = 6
"""Pixels: half an arm's width, as a plain sleeve may show only its two sides."""
TREMBLE = 0.25
"""Pixels by which a picture may still be out after steadying. It shows at every edge of a pattern."""
PATTERN, SAME_PATTERN = 9, 0.5
"""Pixels across a patch that fits on a hand, and the correlation of its detail that chance seldom gives."""

_MEAN, _BLUE, _RED = np.array([[[3, 3, 3]], [[2, -1, -1]], [[-1, -1, 2]]], np.float32) / 9


def flat_miniature(plane: Plane) -> TopView:
    return TopView(plane, round(math.sqrt(AREA * plane.aspect)))


def draw_miniature(small: Picture, flat: TopView) -> Picture:
    """Smoothed first, so that a shift of part of a pixel changes little."""
    times = flat.plane.at_scale_of(small).width / flat.width
    while times > 2:
        small, times = np.asarray(cv2.pyrDown(small)), times / 2
    return flat.draw(small, border=cv2.BORDER_REPLICATE)


def in_sight(small: Picture, flat: TopView) -> Mask:
    """The part of the table that the camera sees."""
    return np.asarray(flat.draw(np.full(small.shape[:2], 255, np.uint8)) > 127)


class Difference(NamedTuple):
    """Masks of where two miniatures differ."""

    where: Mask
    """Where a thing has come or gone, as light and shade would not do."""
    edges: Mask
    recoloured: Mask
    """The part that has another colour, and is not merely between edges that have shifted."""


class Miniature:
    """A small picture of the table from straight above, with the maps that are used to compare it.

    `colour` is in the light of the first frame, and `noise` is in that frame's grey levels.
    """

    def __init__(self, colour: Array, noise: float) -> None:
        self.colour, self.noise = colour, noise

    @cached_property
    def grey(self) -> Array:
        return np.asarray(cv2.transform(self.colour, _MEAN) + np.float32(FLOOR))

    @cached_property
    def brightness(self) -> Array:
        return cv2.log(self.grey)

    @cached_property
    def detail(self) -> Array:
        """Log brightness less its local mean, which shadows and lamps leave alone."""
        return np.asarray(self.brightness - cv2.blur(self.brightness, (5, 5)))

    @cached_property
    def steepness(self) -> Array:
        return cv2.morphologyEx(self.detail, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))

    @cached_property
    def grain(self) -> Array:
        """The noise, in log brightness."""
        return np.asarray(np.float32(self.noise) / self.grey)

    @cached_property
    def hue(self) -> tuple[Array, Array]:
        """Blue's and red's shares of the light, less the third that they have in grey."""
        total = self.grey - np.float32(FLOOR - 3)
        return cv2.divide(cv2.transform(self.colour, _BLUE), total), cv2.divide(
            cv2.transform(self.colour, _RED), total
        )

    @cached_property
    def saturation(self) -> Array:
        return _strength(*self.hue)

    def more_usual(self, other: "Miniature", where: Mask) -> Array:
        """There, the log of how much more of this picture has the colour in `other` than has its own."""
        places, gain = np.flatnonzero(where), np.zeros(where.shape, np.float32)
        own, others = (
            self._colour_histogram[_bins(each.colour.reshape(-1, 3).take(places, 0))]
            for each in (self, other)
        )
        gain.flat[places] = others - own
        return gain

    @cached_property
    def _colour_histogram(self) -> Array:
        """The log of how many pixels in 16 have each colour, and one more so that rare ones are alike."""
        return np.asarray(
            np.log(np.bincount(_bins(self.colour[::4, ::4].reshape(-1, 3)), minlength=4096) + 1.0)
        )

    def patched(self, other: "Miniature", where: Mask) -> "Miniature":
        """With that part from `other`. Its edges come too, or a patch in shadow would gain new ones."""
        layers = (self.colour, other.colour), (self.detail, other.detail), (self.steepness, other.steepness)
        colour, detail, steepness = (cv2.copyTo(new, where.view(np.uint8), old.copy()) for old, new in layers)
        patched = Miniature(colour, other.noise)
        patched.detail, patched.steepness = detail, steepness
        return patched

    def edges_unlike(self, other: "Miniature", least: Array | float = LEAST_EDGE) -> Mask:
        """Where edges have come or gone."""
        allowed = cv2.scaleAdd(cv2.min(self.steepness, other.steepness), TREMBLE, self._grain_with(other))
        return _without_specks(cv2.absdiff(self.detail, other.detail) - allowed > least)

    def unlike(self, other: "Miniature") -> "Difference":
        shade = cv2.absdiff(self.brightness, other.brightness)
        shaded = shade > LEAST_SHADE
        # Dark skin on wood has only its outline to tell it from a shadow, so there a fainter one will do.
        edges = self.edges_unlike(other, LEAST_EDGE - shaded * np.float32(LEAST_EDGE * 0.7))
        tint = _strength(self.hue[0] - other.hue[0], self.hue[1] - other.hue[1])
        # Shadows, and a camera's own processing, make a strong colour stronger or weaker.
        tint -= self.saturation * other.saturation
        tint -= (self._grain_with(other) + np.float32(TREMBLE) * cv2.min(self.steepness, other.steepness)) / 2
        plain = edges | _without_specks(tint > LEAST_TINT)
        if not plain.any():
            return Difference(plain, plain, plain)
        faint = shaded | (tint > LEAST_TINT / 2)
        where = closed(plain | (faint & closed(plain, OUTLINE)), 2)
        return Difference(where, edges, where & faint)

    def share_with_pattern_of(self, other: "Miniature", where: Mask) -> float:
        """How much of the detail in that part is the other's too, however much fainter or stronger."""
        if not where.any():
            return 0.0
        left, top, wide, high = cv2.boundingRect(grown(where, PATTERN // 2).view(np.uint8))
        box = np.s_[top : top + high, left : left + wide]
        own, others = self.detail[box], other.detail[box]
        both, first, second = (
            cv2.blur(product, (PATTERN, PATTERN)) for product in (own * others, own * own, others * others)
        )
        marked = np.maximum(first, second) > (LEAST_EDGE / 2) ** 2
        return share(both * np.abs(both) > SAME_PATTERN**2 * first * second, where[box] & marked)

    def _grain_with(self, other: "Miniature") -> Array:
        return cv2.max(self.grain, other.grain)


def _bins(colours: Array) -> Array:
    """Each colour as one of 4,096."""
    return np.asarray(
        (np.floor(np.minimum(colours, 255) / 16) @ np.array([256, 16, 1], np.float32)).astype(np.intp)
    )


def _strength(blue: Array, red: Array) -> Array:
    """The largest of the three colours' shares, either way. Green's is what the other two leave."""
    return cv2.max(cv2.max(np.abs(blue), np.abs(red)), np.abs(blue + red))


def _without_specks(mask: Mask) -> Mask:
    neighbours = cv2.boxFilter(mask.view(np.uint8), -1, (5, 5), normalize=False)
    return np.asarray(mask & (neighbours >= 4))
