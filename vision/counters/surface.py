"""Judges discs by their colour: a ring may be only the table's pattern, or a counter's shadow."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.counters.discs import FAIR_SUPPORT, MARGIN, Disc
from vision.counters.edges import Floats

Mask = NDArray[np.bool_]

NEARBY = 3.5
"""Radii. The table this close to a disc is in the same light."""
SAME_COLOUR = 7.0
"""Levels of 255. Noise and uneven light move one colour about this far."""
SHADOW_TINT = 22.0
"""Levels of 255. A shadow is lit by the rest of the room, so its hue strays this far from the table's."""
INNER, CLEARANCE = 0.92, 1.2
"""Radii. Between these the colours of a counter, its shadow and the table are blurred together."""
MOSTLY = 0.7
"""The share of a disc that must show for it to be no shadow."""
LEAST_PATCH_DEPTH = 0.25
"""Radii from its middle to its edge. A thinner patch beside a counter is its side or its shadow."""


class Surface:
    """Compares the colours inside each disc with those of the table and of the other discs."""

    def __init__(self, colour: Floats, discs: list[Disc], radius: float) -> None:
        self._colour, self.radius = colour, radius
        self._discs = discs
        self._fair = [disc for disc in discs if disc.support >= FAIR_SUPPORT]
        self._faces: dict[Disc, Floats] = {}
        self._bare = self._layers(self._fair, CLEARANCE) == 0

    def showing(self, disc: Disc) -> float:
        """The share of a disc's area that no clearer disc covers."""
        return len(self._face(disc)) / (np.pi * (INNER * disc.ring.radius) ** 2)

    def likeness_to_table(self, disc: Disc, slack: float = SAME_COLOUR) -> float:
        """The share of a disc's face whose colours are common on the table around it."""
        face, table = self._face(disc), self._table_near(disc)
        if not len(face) or not len(table):
            return 0.0
        return float(_common(_sample(face, 80), _sample(table, 300), slack=slack).mean())

    def is_pattern(self, disc: Disc) -> bool:
        """Whether a disc has no counter's colour, and roughly the table's, as a square of a check has."""
        return not self.has_a_counters_colour(disc) and self.likeness_to_table(disc, 2 * SAME_COLOUR) > 0.5

    def is_shadow(self, disc: Disc) -> bool:
        """Whether a partly hidden disc is only the table with less light on it."""
        face, table = self._face(disc), self._table_near(disc)
        if not len(face) or not len(table):
            return True
        inside, outside = np.median(face, axis=0), np.median(table, axis=0)
        dimmed = outside[1:] * np.linspace(0.3, 1.2, 10)[:, None]
        if inside[0] > outside[0] or np.linalg.norm(inside[1:] - dimmed, axis=1).min() > SHADOW_TINT:
            return False
        return not self.has_a_counters_colour(disc)

    def has_a_counters_colour(self, disc: Disc) -> bool:
        """Whether a disc's face matches that of another, which lies in plain view."""
        whole = [other for other in self._fair if other is not disc and self.showing(other) > MOSTLY]
        if not whole:
            return False
        return bool(_distances(self._colours_of([disc]), self._colours_of(whole)).min() < 2 * SAME_COLOUR)

    def three_deep(self, counters: list[Disc]) -> float:
        """The area that three or more counters cover, in counters."""
        return float((self._layers(counters) >= 3).sum() / (np.pi * self.radius**2))

    def unexplained(self, counters: list[Disc]) -> bool:
        """Whether something with a counter's colour, but no rim of its own, lies against the counters."""
        uncovered = (self._layers(counters, MARGIN) == 0).astype(np.uint8)
        step = round(self.radius / 10)
        distance = cv2.distanceTransform(uncovered, cv2.DIST_L2, 3)[::step, ::step] / self.radius
        colour = self._colour[::step, ::step]
        beside, remote = (distance > 0) & (distance < 1), distance > min(1.5, 0.6 * distance.max())
        if not beside.any():
            return True
        table = _sample(colour[remote], 200)
        common = _common(table, table, share=0.02)
        to_table = _nearest(colour[beside], table[common] if common.any() else table)
        to_counter = _nearest(colour[beside], self._colours_of(counters))
        strange = np.zeros(beside.shape, np.uint8)
        strange[beside] = (to_table > 2 * SAME_COLOUR) & (to_counter < to_table / 2)
        return bool(
            cv2.distanceTransform(strange, cv2.DIST_L2, 3).max() * step > LEAST_PATCH_DEPTH * self.radius
        )

    def _layers(self, discs: list[Disc], grown: float = 1) -> NDArray[np.uint8]:
        """How many of the discs cover each pixel."""
        layers = np.zeros(self._colour.shape[:2], np.uint8)
        for disc in discs:
            window = self._window(disc, 1.5)
            layers[window] += self._within(disc, window, grown)
        return layers

    def _face(self, disc: Disc) -> Floats:
        """The colours of the part of a disc that no clearer disc covers."""
        if disc not in self._faces:
            window = self._window(disc, 1.2)
            showing = self._within(disc, window, INNER)
            for other in self._discs[: self._discs.index(disc)]:
                if other.support >= FAIR_SUPPORT and _touch(disc, other):
                    showing &= ~self._within(other, window, 1.05)
            self._faces[disc] = self._colour[window][showing]
        return self._faces[disc]

    def _colours_of(self, discs: list[Disc]) -> Floats:
        return np.array([np.median(face[::7], axis=0) for face in map(self._face, discs) if len(face)])

    def _table_near(self, disc: Disc) -> Floats:
        window = self._window(disc, NEARBY)
        bare = self._bare[window] & ~self._within(disc, window, CLEARANCE)
        return np.asarray(self._colour[window][::3, ::3][bare[::3, ::3]])

    def _window(self, disc: Disc, radii: float) -> tuple[slice, slice]:
        (x, y), reach = disc.ring.centre, radii * disc.ring.radius
        height, width = self._colour.shape[:2]
        top, left = min(height - 1, max(0, int(y - reach))), min(width - 1, max(0, int(x - reach)))
        return slice(top, min(height, int(y + reach) + 2)), slice(left, min(width, int(x + reach) + 2))

    @staticmethod
    def _within(disc: Disc, window: tuple[slice, slice], grown: float) -> Mask:
        rows, columns = window
        ring = disc.ring
        outline = ring.centre + (ring.rim - ring.centre) * grown - (columns.start, rows.start)
        mask = np.zeros((rows.stop - rows.start, columns.stop - columns.start), np.uint8)
        cv2.fillPoly(mask, [np.rint(outline).astype(np.int32)], (1,))
        return mask > 0


def _touch(one: Disc, other: Disc) -> bool:
    return math.dist(one.ring.centre, other.ring.centre) < MARGIN * (one.ring.radius + other.ring.radius)


def _sample(colours: Floats, count: int) -> Floats:
    """A fair sample: an even stride could fall in step with a chequered cloth."""
    return colours[np.random.default_rng(0).integers(len(colours), size=count)]


def _distances(colours: Floats, others: Floats) -> Floats:
    squares = (colours**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * colours @ others.T
    return np.asarray(np.sqrt(np.maximum(squares, 0)), np.float32)


def _nearest(colours: Floats, others: Floats) -> Floats:
    """How far each colour is from the nearest of the others. In batches, as all at once takes 100 MB."""
    batches = np.array_split(colours, 1 + len(colours) // 500)
    return np.concatenate([_distances(batch, others).min(axis=1) for batch in batches])


def _common(colours: Floats, table: Floats, share: float = 0.03, slack: float = SAME_COLOUR) -> Mask:
    """Which colours make up at least this share of the table."""
    return np.asarray((_distances(colours, table) < slack).mean(axis=1) > share)
