"""Where arms cross the table's edge. Places are complex numbers, in a miniature's pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vision.facts import Point
from vision.watching.background import NEAR_EDGE, PAUSED, RIM, Background, Blob
from vision.watching.miniature import OUTLINE
from vision.watching.shapes import Array, blobs, grown, opened, places_in, values_at

GLANCING = 0.25
"""The sine of the angle below which an arm runs along an edge, and may be the neighbour's."""
OBLONG = 1.3
"""The aspect from which a table has longer sides, where more people sit."""


@dataclass(frozen=True, eq=False, slots=True)
class Crossing:
    """A stretch of the table's edge that a blob covers, and so where an arm may come in."""

    blob: Blob
    stretch: Array
    """The places along the edge that it covers."""
    deepest: complex
    """The blob's place that is furthest from any edge, which is on a hand."""
    fresh: bool
    """Something has just come in here."""

    def entry_towards(self, hand: complex) -> complex:
        """Where the arm with that hand comes in: in a straight line to it, whatever else is at the edge."""
        lines = self.stretch[:, None] + (hand - self.stretch[:, None]) * np.linspace(0, 0.8, 16)
        inside = values_at(self.blob.where, lines).sum(axis=1)
        return complex(self.stretch[inside >= inside.max() - 1].mean())

    @property
    def turns_a_corner(self) -> bool:
        return bool(min(np.ptp(self.stretch.real), np.ptp(self.stretch.imag)) > 2 * OUTLINE)


def find_crossings(background: Background, followed: Sequence[Blob], card: float) -> list[Crossing]:
    """Each stretch of the edge that something thick covers, the longest first.

    `followed` are the blobs that were arms in the last frame.
    """
    crossings: list[Crossing] = []
    for blob in background.blobs:
        if blob.solid or (blob.body.any() and any((blob.where & arm.where).any() for arm in followed)):
            crossings += _crossings_of(blob, background, card)
    return sorted(crossings, key=lambda crossing: -len(crossing.stretch))


def _crossings_of(blob: Blob, background: Background, card: float) -> Iterator[Crossing]:
    places = places_in(thick := opened(blob.where & ~background.rim, 2))
    if not len(places):
        return
    depths = background.depth[thick]
    # The wrist of a moving hand may not show, if it lay there before or has the cloth's colour.
    hand = blob.advancing and len(places) > card**2 / 2 and background.began[thick].min() < background.at
    if depths.min() > (NEAR_EDGE if hand else RIM + 1):
        return
    outermost = thick & (background.depth < depths.min() + RIM)
    for part in blobs(grown(outermost, OUTLINE)):
        stretch = part & outermost
        fresh = bool((background.swept_at[stretch] > background.at - PAUSED).any())
        yield Crossing(blob, places_in(stretch), complex(places[depths.argmax()]), fresh)


def in_units(place: complex, shape: tuple[int, ...]) -> Point:
    return (place.real + 0.5) / shape[1], (place.imag + 0.5) / shape[0]


def on_edge(entry: complex, tip: complex, shape: tuple[int, ...], card: float) -> Point | None:
    """The entry in table units, on the nearest edge. A corner goes with the longer side."""
    (x, y), (high, wide) = in_units(entry, shape), shape
    across, down, along = min(x, 1 - x) * wide, min(y, 1 - y) * high, tip - entry
    if max(across, down) < card and max(shape) > OBLONG * min(shape):
        at_side, inward = high > wide, abs(along)
    else:
        at_side, inward = across < down, abs(along.real if across < down else along.imag)
    if inward < GLANCING * abs(along):
        return None
    return (float(round(x)), y) if at_side else (x, float(round(y)))
