"""Where cards lie: how far apart they are, and whose they are."""

import math
from collections.abc import Sequence

from companion.rules.moves import Seat
from vision.facts import Point, Quad
from vision.view import Lying

OWN_GROUND = 0.33
"""Table heights from a seat within which that player keeps their cards, sets and tricks."""
ELBOW_ROOM = 0.15
"""Table widths by which an arm may enter nearer to a neighbour's place and still be one's own."""
CLEARLY_FURTHER = 1.5
"""Times as far. Where seats are far apart, an arm that enters near a corner could be either player's."""


def middle(cards: Sequence[Lying]) -> Point:
    xs, ys = zip(*(card.centre for card in cards), strict=True)
    return sum(xs) / len(cards), sum(ys) / len(cards)


def lengths_apart(card: Lying, place: Point, aspect: float) -> float:
    """From a card's centre to a place, in lengths of that card."""
    a, b, c, _ = card.corners
    length = max(_distance(a, b, aspect), _distance(b, c, aspect))
    return _distance(card.centre, place, aspect) / length if length else math.inf


def nearest_within(card: Lying, quad: Quad) -> Point:
    """The point of an upright box round `quad` that is nearest to a card."""
    xs, ys = zip(*quad, strict=True)
    x, y = card.centre
    return min(max(x, min(xs)), max(xs)), min(max(y, min(ys)), max(ys))


def distances(place: Point, seats: Sequence[Point], aspect: float) -> tuple[float, ...]:
    """To each seat, in table heights."""
    return tuple(_distance(place, seat, aspect) for seat in seats)


def nearest_first(gaps: Sequence[float]) -> list[Seat]:
    return sorted(range(len(gaps)), key=gaps.__getitem__)


def reachers(reach: Point | None, seats: Sequence[Point]) -> list[Seat]:
    """Whose arm may have come in here, the likeliest first. Empty when no arm was seen.

    The table counts as square: an arm crosses its owner's own edge, however long that edge is.
    """
    if reach is None:
        return []
    gaps = distances(reach, seats, 1.0)
    limit = max(min(gaps) + ELBOW_ROOM, min(gaps) * CLEARLY_FURTHER)
    return [seat for seat in nearest_first(gaps) if gaps[seat] <= limit]


def _distance(a: Point, b: Point, aspect: float) -> float:
    return math.hypot((a[0] - b[0]) * aspect, a[1] - b[1])
