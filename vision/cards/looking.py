"""Where to look for features, and how closely: once over everything, then again at what is left over."""

import math

import numpy as np

from vision.cards.borders import borders
from vision.cards.features import find_features
from vision.cards.flat import length
from vision.cards.index import Index, Marks
from vision.cards.search import Search
from vision.facts import Box, Picture

GLANCE = 76
"""A card's length in pixels at the first look. SIFT doubles it, to about what the Pi camera saw."""
STARE = 150
"""The same at the second look, where thin lines and small print give features too."""
MOST_AREA = 750_000
"""Pixels of a first look at cards of unknown size: cards a thirtieth of the picture wide still show."""
MOST_FEATURES = 8000
NEAR_SIZE = 1.6
"""The factor within which a shape is the size of the other cards, or of the frames printed on them."""
LEFT_OVER = 7
"""Strong, unexplained marks within a card's reach that call for a second look."""
REACH = 0.4
"""Card lengths round a mark in which its neighbours are counted."""
WINDOW = 0.65
"""Card lengths from the middle of a second look to its sides."""
AREA_A_TRY = 20_000
"""Pixels looked at for each pose that may come to nothing."""
AREA_A_STARE = 120_000
"""Pixels of the first look for each second look that may come to nothing."""


def look(picture: Picture, region: Box, card_size: float | None, index: Index, search: Search) -> None:
    left, top, right, bottom = region
    area = (right - left) * (bottom - top)
    affordable = math.sqrt(MOST_AREA / area)
    scale = min(GLANCE / card_size, 2 * affordable, 2) if card_size else min(affordable, 1)
    looked = area * scale * scale
    marks = _marks(picture, region, scale, index)
    strong = float(np.percentile(marks.strengths, 75)) if len(marks) else 1
    marks = search.follow(marks, 4 + int(looked / AREA_A_TRY))

    found = [length(one.pose) for one in search.likely()]
    # With nothing found, the cards may have been too small to show.
    size = card_size or (float(np.median(found)) if found else STARE / 2 / scale)
    lengths = (
        (size / NEAR_SIZE, size * NEAR_SIZE)
        if card_size or found
        else (GLANCE / 2 / scale, max(picture.shape))
    )
    if not card_size or not found or _busiest(marks, strong, size) is not None:
        before = list(search.sightings)
        search.try_borders(borders(picture, region, scale, lengths), 2 + int(looked / AREA_A_TRY))
        marks = search.unexplained(marks, before)

    closer = (STARE if size * scale < 0.8 * STARE or size * scale > 1.3 * STARE else GLANCE) / size
    spare = 1 + int(looked / AREA_A_STARE)
    while spare and (centre := _busiest(marks, strong, size)) is not None:
        window = around(centre, WINDOW * size, region)
        count = len(search.likely())
        search.follow(_marks(picture, window, min(closer, 2), index), 3)
        spare -= len(search.likely()) <= count
        marks = search.unexplained(marks.only(np.abs(marks.places - centre) > 1.3 * REACH * size))


def around(centre: complex, reach: float, bounds: Box) -> Box:
    left, top, right, bottom = bounds
    return (
        max(left, int(centre.real - reach)),
        max(top, int(centre.imag - reach)),
        min(right, int(centre.real + reach) + 1),
        min(bottom, int(centre.imag + reach) + 1),
    )


def _marks(picture: Picture, box: Box, scale: float, index: Index) -> Marks:
    left, top, right, bottom = box
    features, strengths = find_features(picture[top:bottom, left:right], scale, MOST_FEATURES)
    return index.marks(features, strengths, complex(left, top))


def _busiest(marks: Marks, strong: float, size: float) -> complex | None:
    """The middle of the densest crowd of strong marks, if it is dense enough to be a card."""
    weights = marks.rarity * np.minimum(marks.strengths / strong, 1.5) ** 2
    best = np.argsort(-weights)[:500]
    places, weights = marks.places[best], weights[best]
    near = np.abs(places[:, None] - places) < REACH * size
    crowds = near @ weights
    if not len(crowds) or crowds.max() < LEFT_OVER:
        return None
    return complex(np.average(places, weights=weights * near[np.argmax(crowds)]))
