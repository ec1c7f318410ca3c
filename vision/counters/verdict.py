"""Decides which discs are counters, and whether the count can be trusted."""

from enum import Enum, auto

from vision.counters.discs import FAIR_SUPPORT, Disc
from vision.counters.surface import Surface
from vision.facts import Count

WEAK_SUPPORT = 0.46
"""Between this and fair support, a disc unlike the table may be a counter with a poor rim."""
WHOLE, MOST = 0.8, 0.6
"""The shares of its rim at which a disc of the table's own colour is a counter, and may be one."""
TABLE_LIKE, TABLE_UNLIKE = 0.5, 0.2
"""Shares of a disc's face that have the table's colours."""
SLIVER = 0.22
"""The share of a disc that shows. Less may be a counter's shadow or thickness, and is never counted."""
CRESCENT = 0.5
"""The share of a disc that shows. A low lamp throws shadows up to this large."""
BURIED = 0.85
"""The share of a disc that shows. With less, its neighbours are what spoils its rim."""
UNDERSIZED = 0.7
"""Times the usual radius. A poor ring smaller than this is a gap between counters."""
HEAPED = 0.2
"""The share of a disc that lies three deep. With more, a whole counter could be hidden there."""
CROWDED = 0.17
"""The share of all the counters' area that is covered. Counters that overlap more than this are a heap."""
CRISP, CAMOUFLAGED = 0.93, 0.3
"""A counter is hard to see with less support than the first, and more table colour than the second."""


class _Kind(Enum):
    COUNTER = auto()
    DOUBTFUL = auto()
    NOTHING = auto()


def judge(discs: list[Disc], surface: Surface) -> Count:
    kinds = [_kind(disc, surface) for disc in discs]
    counters = [disc for disc, kind in zip(discs, kinds, strict=True) if kind is _Kind.COUNTER]
    return Count(len(counters), sure=_Kind.DOUBTFUL not in kinds and not _may_be_more(counters, surface))


def _may_be_more(counters: list[Disc], surface: Surface) -> bool:
    if not counters:
        return False
    hidden = sum(max(0, 1 - surface.showing(disc)) for disc in counters)
    if hidden > max(1, CROWDED * len(counters)) or surface.three_deep(counters) > HEAPED:
        return True
    # If one counter melts into the cloth, another may have melted away altogether.
    camouflaged = (
        disc.support < CRISP and surface.likeness_to_table(disc) > CAMOUFLAGED for disc in counters
    )
    return any(camouflaged) or surface.unexplained(counters)


def _kind(disc: Disc, surface: Surface) -> _Kind:
    if disc.support < WEAK_SUPPORT:
        return _Kind.NOTHING
    showing, likeness = surface.showing(disc), surface.likeness_to_table(disc)
    if likeness > TABLE_LIKE:
        return _Kind.COUNTER if disc.own >= WHOLE else _Kind.DOUBTFUL if disc.own >= MOST else _Kind.NOTHING
    if showing < CRESCENT and surface.is_shadow(disc):
        return _Kind.NOTHING
    if disc.support < FAIR_SUPPORT:
        if likeness >= TABLE_UNLIKE or showing < SLIVER or disc.ring.radius < UNDERSIZED * surface.radius:
            return _Kind.NOTHING
        if surface.is_pattern(disc):
            return _Kind.NOTHING
        # Under two or three others a counter shows little rim, but its colour speaks for it.
        return _Kind.COUNTER if showing < BURIED and surface.has_a_counters_colour(disc) else _Kind.DOUBTFUL
    return _Kind.COUNTER if showing >= SLIVER else _Kind.DOUBTFUL
