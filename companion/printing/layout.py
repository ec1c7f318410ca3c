"""Where things go on a sheet. Lengths are in millimetres, from its bottom left corner."""

from dataclasses import dataclass
from enum import StrEnum

from companion.errors import CompanionError

Size = tuple[float, float]

CARD_SIZE = (57.0, 88.0)
SMALLEST_SIDE, LARGEST_SIDE = 25, 190
"""Millimetres. A smaller card cannot be read, and a larger square one does not fit on A4."""
UNPRINTABLE = 5.0
"""Millimetres round a sheet that home printers leave blank."""
LEAST_MARGIN = 7.5
"""Millimetres. It leaves room for a crop mark, and still lets three rows of cards onto Letter."""


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> Size:
        return (210.0, 297.0) if self is Paper.A4 else (215.9, 279.4)


@dataclass(frozen=True, slots=True)
class Grid:
    """Equal cells, edge to edge so that one cut serves two, and centred so that backs fall behind fronts."""

    paper: Paper
    cell: Size
    columns: int
    rows: int

    @classmethod
    def filling(cls, paper: Paper, cell: Size, margin: float = LEAST_MARGIN) -> "Grid":
        columns, rows = (
            int((side - 2 * margin) // part) for side, part in zip(paper.size, cell, strict=True)
        )
        return cls(paper, cell, columns, rows)

    @property
    def cells(self) -> int:
        return self.columns * self.rows

    @property
    def left(self) -> float:
        return (self.paper.size[0] - self.columns * self.cell[0]) / 2

    @property
    def top(self) -> float:
        return (self.paper.size[1] + self.rows * self.cell[1]) / 2

    def crossing(self, column: float, row: float) -> tuple[float, float]:
        """Where two cuts cross, counting from the top left."""
        return self.left + column * self.cell[0], self.top - row * self.cell[1]

    def middle(self, index: int, from_behind: bool = False) -> tuple[float, float]:
        """The middle of a cell, in reading order. Behind, the sheet has been turned on its long edge."""
        row, column = divmod(index, self.columns)
        return self.crossing((self.columns - 1 - column if from_behind else column) + 0.5, row + 0.5)


def grid_of_cards(paper: Paper, card_size: Size) -> Grid:
    """Cards stand or lie, whichever gets more of them on a sheet."""
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in card_size):
        raise CompanionError(
            f"Cards of {card_size[0]:g} × {card_size[1]:g} mm cannot be printed: "
            f"each side must be from {SMALLEST_SIDE} to {LARGEST_SIDE} mm."
        )
    short, long = sorted(card_size)
    grids = Grid.filling(paper, (short, long)), Grid.filling(paper, (long, short))
    return max(grids, key=lambda grid: grid.cells)
