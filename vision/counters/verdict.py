"""Which discs are counters, and whether the count can be trusted."""

from enum import Enum, auto

from vision.counters.discs import FAIR_CASE, Disc
from vision.counters.surface import Surface
from vision.facts import Count

WEAK_CASE = 0.46
"""Between this and a fair case, a disc unlike the table may be a counter with a poor rim."""
WHOLE, MOST = 0.8, 0.6
"""The shares of its rim at which a disc of the table's own colour is a counter, and may be one."""
TABLE_LIKE, TABLE_UNLIKE = 0.5, 0.2
"""Shares of a disc's face that have the table's colours."""
SLIVER = 0.22
"""The share of a disc that shows. Less may be a counter's shadow or thickness, and is never counted."""
CRESCENT = 0.5
"""The share of a disc that shows. A low lamp throws shadows up to this large."""
HEAPED = 0.2
"""The share of a disc that lies three deep. With more, a whole counter could be hidden there."""


class _Kind(Enum):
    COUNTER = auto()
    DOUBTFUL = auto()
    NOTHING = auto()


def judge(discs: list[Disc], surface: Surface) -> Count:
    kinds = [_kind(disc, surface) for disc in discs]
    counters = [disc for disc, kind in zip(discs, kinds, strict=True) if kind is _Kind.COUNTER]
    doubtful = _Kind.DOUBTFUL in kinds
    if counters and not doubtful:
        doubtful = surface.three_deep(counters) > HEAPED or surface.unexplained(counters)
    return Count(len(counters), sure=not doubtful)


def _kind(disc: Disc, surface: Surface) -> _Kind:
    if disc.case < WEAK_CASE:
        return _Kind.NOTHING
    showing, likeness = surface.showing(disc), surface.likeness_to_table(disc)
    if likeness > TABLE_LIKE:
        return _Kind.COUNTER if disc.own >= WHOLE else _Kind.DOUBTFUL if disc.own >= MOST else _Kind.NOTHING
    if showing < CRESCENT and surface.is_shadow(disc):
        return _Kind.NOTHING
    if disc.case < FAIR_CASE:
        return _Kind.DOUBTFUL if likeness < TABLE_UNLIKE and showing >= SLIVER else _Kind.NOTHING
    return _Kind.COUNTER if showing >= SLIVER else _Kind.DOUBTFUL
