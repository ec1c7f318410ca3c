"""Where cards lie: how far apart they are, and whose they are."""

import math
from collections.abc import Sequence

from companion.rules.moves import Seat
from vision.facts import Point, Quad
from vision.view import Lying

BETWEEN = 0.06
"""Table widths. A set is between two seats when one is no more than this much further: about a card."""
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


def by_nearness(place: Point, seats: Sequence[Point]) -> list[Seat]:
    return sorted(range(len(seats)), key=lambda seat: math.dist(place, seats[seat]))


def owners(place: Point, seats: Sequence[Point]) -> list[Seat]:
    """The nearest seat, then any that are hardly further."""
    order = by_nearness(place, seats)
    limit = math.dist(place, seats[order[0]]) + BETWEEN
    return [seat for seat in order if math.dist(place, seats[seat]) <= limit]


def reachers(reach: Point | None, seats: Sequence[Point]) -> list[Seat]:
    """Whose arm may have come in here, the likeliest first. Empty when no arm was seen."""
    if reach is None:
        return []
    order = by_nearness(reach, seats)
    nearest = math.dist(reach, seats[order[0]])
    limit = max(nearest + ELBOW_ROOM, nearest * CLEARLY_FURTHER)
    return [seat for seat in order if math.dist(reach, seats[seat]) <= limit]


def owners_of(cards: Sequence[Lying], seats: Sequence[Point]) -> list[Seat]:
    """Whose these may be. A seat that is not clearly further may own them too, if its arm brought them."""
    place = middle(cards)
    near = owners(place, seats)
    arms = reachers(max(cards, key=lambda card: card.since).reach, seats)
    limit = math.dist(place, seats[near[0]]) * CLEARLY_FURTHER
    rivals = [] if near[0] in arms else [seat for seat in arms if math.dist(place, seats[seat]) < limit]
    return list(dict.fromkeys(near + rivals))


def _distance(a: Point, b: Point, aspect: float) -> float:
    return math.hypot((a[0] - b[0]) * aspect, a[1] - b[1])
