"""Where cards lie: how far apart they are, and whose they are."""

import math
from collections.abc import Sequence

from companion.referee.evidence import BySeat
from companion.rules.moves import Seat
from vision.facts import Point, Quad
from vision.view import TableCard

OWN_GROUND = 0.33
"""Table heights from a seat within which that player keeps their cards, sets and tricks."""
ARM_SPREAD = 0.15
"""Table widths. An arm crosses the edge about this far from the middle of its owner's place."""
NEIGHBOURS_ARM, OTHERS_ARM = 0.005, 0.001
"""How often an arm is put down to the next seat instead, and to one further off."""


def middle(cards: Sequence[TableCard]) -> Point:
    xs, ys = zip(*(card.centre for card in cards), strict=True)
    return sum(xs) / len(cards), sum(ys) / len(cards)


def lengths_apart(card: TableCard, place: Point, aspect: float) -> float:
    """From a card's centre to a place, in lengths of that card."""
    a, b, c, _ = card.corners
    length = max(_distance(a, b, aspect), _distance(b, c, aspect))
    return _distance(card.centre, place, aspect) / length if length else math.inf


def nearest_within(card: TableCard, quad: Quad) -> Point:
    """The point of an upright box round `quad` that is nearest to a card."""
    xs, ys = zip(*quad, strict=True)
    x, y = card.centre
    return min(max(x, min(xs)), max(xs)), min(max(y, min(ys)), max(ys))


def distances(place: Point, seats: Sequence[Point], aspect: float) -> tuple[float, ...]:
    """To each seat, in table heights."""
    return tuple(_distance(place, seat, aspect) for seat in seats)


def nearest_first(gaps: Sequence[float]) -> list[Seat]:
    return sorted(range(len(gaps)), key=gaps.__getitem__)


def whose_arm(entry: Point | None, seats: Sequence[Point]) -> BySeat:
    """The table counts as square: an arm crosses its owner's own edge, however long that edge is."""
    if entry is None:
        return ()
    gaps = distances(entry, [_on_edge(seat) for seat in seats], 1.0)
    nearest = gaps.index(min(gaps))
    fits = []
    for seat, gap in enumerate(gaps):
        beside = (seat - nearest) % len(seats) in (1, len(seats) - 1)
        fit = math.exp((gaps[nearest] ** 2 - gap**2) / (2 * ARM_SPREAD**2))
        fits.append(round(max(fit, NEIGHBOURS_ARM if beside else OTHERS_ARM), 3))
    return tuple(fits)


def plainly_whose(fits: BySeat) -> Seat | None:
    """The seat that fits, if no other is a fifth as likely."""
    return fits.index(max(fits)) if fits and sorted(fits)[-2] < max(fits) / 5 else None


def fit(fits: BySeat, seat: Seat | None) -> float:
    """With no seat, for a sign that may as well be anybody's."""
    return 1.0 if not fits else sum(fits) / len(fits) if seat is None else fits[seat]


def _on_edge(seat: Point) -> Point:
    right, down = seat[0] - 0.5, seat[1] - 0.5
    stretch = 0.5 / (max(abs(right), abs(down)) or 0.5)
    return 0.5 + right * stretch, 0.5 + down * stretch


def _distance(a: Point, b: Point, aspect: float) -> float:
    return math.hypot((a[0] - b[0]) * aspect, a[1] - b[1])
