"""Where the simulated players sit."""

import math
from dataclasses import dataclass

from companion.data.table_set_up import default_seats
from companion.demo.things import HEIGHT, WIDTH, Point, bearing, beside

SHOULDER = 90, 420
"""Pixels to the right of a player's place at the table's edge, and back from it."""


@dataclass(frozen=True, slots=True)
class Chair:
    edge: Point
    """The middle of this player's stretch of the table's edge."""
    turn: float
    """A card turned by this much is upright to the player."""

    def before(self, right: float, forward: float) -> Point:
        """The place so many pixels to the player's right, and in from the edge."""
        return beside(self.edge, right, -forward, self.turn)

    def in_row(self, column: float, columns: int, pitch: float, forward: float) -> Point:
        """A place in a row before the player, which keeps clear of the table's corners."""
        x, y = self.before((column - (columns - 1) / 2) * pitch, forward)
        clear = columns * pitch / 2 + 20
        if self.turn % 180:
            return x, y + _inwards(self.edge[1], clear / HEIGHT)
        return x + _inwards(self.edge[0], clear / WIDTH), y

    def forward(self, place: Point) -> float:
        """Pixels from this player's edge in to a place; negative behind the edge."""
        right, down = (place[0] - self.edge[0]) * WIDTH, (place[1] - self.edge[1]) * HEIGHT
        return right * math.sin(math.radians(self.turn)) - down * math.cos(math.radians(self.turn))

    @property
    def shoulder(self) -> Point:
        return self.before(SHOULDER[0], -SHOULDER[1])

    @property
    def lap(self) -> Point:
        """Where a hand rests, out of sight of a camera straight above the table."""
        return self.before(SHOULDER[0], -200)


def chairs(players: int) -> tuple[Chair, ...]:
    return tuple(_chair(x - 0.5, y - 0.5) for x, y in default_seats(players))


def _inwards(along: float, margin: float) -> float:
    return min(max(along, margin), 1 - margin) - along


def _chair(right: float, down: float) -> Chair:
    stretch = 0.5 / max(abs(right), abs(down))
    edge = 0.5 + right * stretch, 0.5 + down * stretch
    across = (0.5, edge[1]) if abs(right) > abs(down) else (edge[0], 0.5)
    return Chair(edge, bearing(edge, across))
