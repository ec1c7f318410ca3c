"""Where things are kept on a Misfitz table, and the counters that move between them."""

from collections.abc import Sequence
from random import Random

from companion.demo.seats import Chair
from companion.demo.simulated_table import Errand
from companion.demo.things import (
    COUNTER_COLOURS,
    COUNTER_WIDTH,
    HEIGHT,
    MAT_SIZE,
    WIDTH,
    Kind,
    Point,
    Thing,
    beside,
    distance,
)
from companion.games.misfitz.rules.model import Payment
from vision.facts import Quad

COLUMNS, COLUMN_PITCH, ROW_PITCH = 10, 200, 362
"""Places for figures, in three rows: enough for all 24 beside the pool and the reserve."""
POOL_COLUMNS, RESERVE_COLUMN = (1, 2, 3), 8
PURSE = 190, 60
"""Pixels within which the middles of a player's own counters lie."""
THROWS = 60
"""Places tried for a counter before it is left lying on others."""


def _place(column: int, row: int) -> Point:
    return 0.5 + (column - (COLUMNS - 1) / 2) * COLUMN_PITCH / WIDTH, 0.5 + row * ROW_PITCH / HEIGHT


def _pool_corner(right: int, down: int) -> Point:
    return beside(MAT, right * (MAT_SIZE[0] / 2 - 8), down * (MAT_SIZE[1] / 2 - 8))


MAT, RESERVE = _place(POOL_COLUMNS[1], 0), _place(RESERVE_COLUMN, 0)
POOL: Quad = _pool_corner(-1, -1), _pool_corner(1, -1), _pool_corner(1, 1), _pool_corner(-1, 1)


def figure_places() -> list[Point]:
    taken = (*POOL_COLUMNS, RESERVE_COLUMN)
    return [
        _place(column, row) for row in (0, -1, 1) for column in range(COLUMNS) if row or column not in taken
    ]


def tricks_place(chair: Chair) -> Point:
    return chair.before(-120, 48)


class Counters:
    """The pool's and each player's. A debt is borrowed from the box, which is out of sight."""

    def __init__(self, chairs: Sequence[Chair], balances: Sequence[int], pool: int, random: Random) -> None:
        self._chairs, self._random = chairs, random
        self._pool: list[Thing] = []
        self._purses: list[list[Thing]] = [[] for _ in chairs]
        self._into_pool(self._colours(pool))
        for seat, balance in enumerate(balances):
            self._into_purse(seat, self._colours(balance))

    @property
    def things(self) -> list[Thing]:
        return [Thing(Kind.MAT, "", *MAT), *self._pool, *(each for purse in self._purses for each in purse)]

    def errand(self, payment: Payment) -> Errand:
        seat, number = payment.seat, abs(payment.amount)
        if payment.amount > 0:
            taken = self._handful(self._pool, number)
            kept = number + payment.borrowed
            return Errand(seat, taken, self._into_purse(seat, [each.look for each in taken[:kept]]))
        taken = self._handful(self._purses[seat], number - payment.borrowed)
        colours = [each.look for each in taken] + self._colours(payment.borrowed)
        return Errand(seat, taken, self._into_pool(colours))

    def _colours(self, number: int) -> list[str]:
        return self._random.choices(COUNTER_COLOURS, k=number)

    def _handful(self, heap: list[Thing], number: int) -> list[Thing]:
        """The top counter and those nearest to it."""
        handful = sorted(heap, key=lambda each: distance(each.place, heap[-1].place))[:number]
        heap[:] = [each for each in heap if each not in handful]
        return handful

    def _into_pool(self, colours: list[str]) -> list[Thing]:
        room = MAT_SIZE[0] - 2 * COUNTER_WIDTH, MAT_SIZE[1] - 2 * COUNTER_WIDTH
        return [self._drop(self._pool, colour, MAT, room, 0) for colour in colours]

    def _into_purse(self, seat: int, colours: list[str]) -> list[Thing]:
        chair = self._chairs[seat]
        return [
            self._drop(self._purses[seat], each, chair.before(110, 54), PURSE, chair.turn) for each in colours
        ]

    def _drop(
        self, heap: list[Thing], colour: str, middle: Point, room: tuple[int, int], turn: float
    ) -> Thing:
        best, widest = middle, -1.0
        for _ in range(THROWS):
            right, down = (self._random.uniform(-side / 2, side / 2) for side in room)
            place = beside(middle, right, down, turn)
            gap = min((distance(place, each.place) for each in heap), default=COUNTER_WIDTH)
            if gap > widest:
                best, widest = place, gap
            if gap >= COUNTER_WIDTH:
                break
        heap.append(Thing(Kind.COUNTER, colour, *best))
        return heap[-1]
