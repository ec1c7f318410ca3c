"""Where the table lies in the camera's picture."""

from dataclasses import dataclass

from vision.facts import Quad

WHOLE: Quad = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))

LEAST_CORNER = 0.02
"""Picture areas. Two sides that span less than this make a table too small or too sheared to read."""


@dataclass(frozen=True, slots=True)
class Layout:
    """The corners of the table and of the pool, as they were marked when the camera was set up."""

    corners: Quad = WHOLE
    """The table's top left, top right, bottom right and bottom left, as fractions of the picture."""
    pool: Quad | None = None
    """Where the counters are kept, in table units."""
    landmarks: bytes = b""
    """Features of the picture in which the corners were marked, for following a camera that moves."""
    aspect: float | None = None
    """The table's width over its height, once cards have shown it; else it is worked out from the corners."""


def is_table(corners: Quad) -> bool:
    """Whether the corners go clockwise round a usable area, with no dent or twist."""
    for index, (x, y) in enumerate(corners):
        (before_x, before_y), (after_x, after_y) = corners[index - 1], corners[(index + 1) % 4]
        if not (after_x - x) * (before_y - y) - (after_y - y) * (before_x - x) >= LEAST_CORNER:
            return False
    return True
