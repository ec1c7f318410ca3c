"""Chooses where to look for features, and at what scale.

A first look covers the whole region. Second, closer looks cover the clusters of features that the cards found
so far do not explain.
"""

import math

import numpy as np

from vision.cards.borders import borders
from vision.cards.features import find_features
from vision.cards.flat import length
from vision.cards.index import Index, Marks
from vision.cards.search import CardSearch
from vision.facts import Box, Picture

FIRST_LOOK_LENGTH = 76
"""A card's length in pixels at the first look. SIFT doubles it, to about what the Pi camera saw."""
SECOND_LOOK_LENGTH = 150
"""The same at the second look, where thin lines and small print give features too."""
MOST_AREA = 560_000
"""Pixels of a first look at cards of unknown size. A Pi camera's cards are then `FIRST_LOOK_LENGTH` long."""
TOO_SMALL, CLOSER = 62, 1.6
"""Cards shorter than this at the first look are easily missed, so it is taken again, this much closer."""
MOST_FEATURES = 8000
FINENESS = 0.8
"""Of SIFT's usual grid. Its time goes with the square of this, and a feature need only suggest a pose."""
NEAR_SIZE = 1.6
"""The factor within which a shape is the size of the other cards, or of the frames printed on them."""
LEFT_OVER = 7
"""Strong, unexplained marks within a card's reach that call for a second look."""
REACH = 0.4
"""Card lengths round a mark in which its neighbours are counted."""
WINDOW = 0.65
"""Card lengths from the middle of a second look to its sides."""
AREA_PER_TRY = 22_000
"""Pixels looked at for each pose that may come to nothing; three times as many in a quick look."""
AREA_PER_SECOND_LOOK = 120_000
"""Pixels of the first look for each second look that may come to nothing."""


def search_region(
    picture: Picture,
    region: Box,
    card_size: float | None,
    shortest: float | None,
    index: Index,
    search: CardSearch,
    thorough: bool,
) -> None:
    left, top, right, bottom = region
    area = (right - left) * (bottom - top)
    affordable = math.sqrt(MOST_AREA / area)
    scale = min(FIRST_LOOK_LENGTH / card_size, 2.3 * affordable, 2) if card_size else min(affordable, 1)
    if shortest and not card_size:
        scale = min(scale, TOO_SMALL / shortest)
    area_per_try = AREA_PER_TRY if thorough else 3 * AREA_PER_TRY
    marks, strong = _first_look(picture, region, scale, index, search, area_per_try)
    found = _size(search)
    if not card_size and not shortest and scale < 1 and (found is None or found * scale < TOO_SMALL):
        # The cards may have been too small to show.
        scale = min(1, scale * CLOSER)
        marks, strong = _first_look(picture, region, scale, index, search, area_per_try)
        found = _size(search)
    looked = min(area * scale * scale, MOST_AREA)
    size = card_size or found or SECOND_LOOK_LENGTH / 2 / scale

    if not found or _densest_cluster(marks, strong, size) is not None:
        lengths = (
            (size / NEAR_SIZE, size * NEAR_SIZE) if card_size or found else (size / 2, max(picture.shape))
        )
        before = list(search.sightings)
        search.try_borders(
            borders(picture, region, min(scale, FIRST_LOOK_LENGTH / size), lengths),
            2 + int(looked / area_per_try),
        )
        marks = search.unexplained(marks, before)

    if not thorough:
        return

    # Where the first look was about as close as a second, a more distant one shows other features.
    closer = (
        FIRST_LOOK_LENGTH
        if 0.8 * SECOND_LOOK_LENGTH < size * scale < 1.3 * SECOND_LOOK_LENGTH
        else SECOND_LOOK_LENGTH
    ) / size
    spare = 1 + int(looked / AREA_PER_SECOND_LOOK)
    while spare and (centre := _densest_cluster(marks, strong, size)) is not None:
        count = len(search.likely())
        search.follow(_marks(picture, _around(centre, WINDOW * size, region), min(closer, 2), index), 3)
        spare -= len(search.likely()) <= count
        marks = search.unexplained(marks.only(np.abs(marks.places - centre) > 1.3 * REACH * size))


def _first_look(
    picture: Picture, region: Box, scale: float, index: Index, search: CardSearch, area_per_try: int
) -> tuple[Marks, float]:
    """The marks that a look over the whole region leaves unexplained, and the contrast of a strong one."""
    left, top, right, bottom = region
    looked = min((right - left) * (bottom - top) * scale * scale, MOST_AREA)
    marks = _marks(picture, region, scale, index)
    return search.follow(marks, 4 + int(looked / area_per_try)), marks.strong


def _size(search: CardSearch) -> float | None:
    lengths = [length(one.pose) for one in search.likely()]
    return float(np.median(lengths)) if lengths else None


def _around(centre: complex, reach: float, bounds: Box) -> Box:
    left, top, right, bottom = bounds
    return (
        max(left, int(centre.real - reach)),
        max(top, int(centre.imag - reach)),
        min(right, int(centre.real + reach) + 1),
        min(bottom, int(centre.imag + reach) + 1),
    )


def _marks(picture: Picture, box: Box, scale: float, index: Index) -> Marks:
    left, top, right, bottom = box
    features, strengths = find_features(picture[top:bottom, left:right], scale, MOST_FEATURES, FINENESS)
    return index.marks(features, strengths, complex(left, top))


def _densest_cluster(marks: Marks, strong: float, size: float) -> complex | None:
    """The middle of the densest crowd of strong marks, if it is dense enough to be a card."""
    weights = marks.rarity * np.minimum(marks.strengths / strong, 1.5) ** 2
    best = np.argsort(-weights)[:500]
    places, weights = marks.places[best], weights[best]
    near = np.abs(places[:, None] - places) < REACH * size
    crowds = near @ weights
    if not len(crowds) or crowds.max() < LEFT_OVER:
        return None
    return complex(np.average(places, weights=weights * near[np.argmax(crowds)]))
