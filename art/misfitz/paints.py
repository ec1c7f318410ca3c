"""The pack's colours and patterns. Patterns are uneven, so that no two patches look alike to the camera."""

from random import Random

from art.kit import INK, Sheet, mix, oval, star

PAINTS = {
    "red": "#cf3a2e", "wine": "#85223a", "rose": "#ee8798", "pink": "#f9d0d0", "orange": "#ea8630",
    "gold": "#f4bf3a", "lemon": "#fbe891", "cream": "#fdf3d8", "white": "#fffdf8", "lime": "#abcb52",
    "green": "#4f9a49", "pine": "#215e48", "teal": "#219496", "mint": "#c2e7d0", "sky": "#b7def2",
    "blue": "#3674c2", "navy": "#283868", "violet": "#7f4fab", "lilac": "#d3bfea", "plum": "#532a60",
    "brown": "#925b32", "bark": "#593822", "tan": "#d8a765", "sand": "#f0d9a6", "grey": "#9a9aa3",
    "silver": "#d8dce2", "slate": "#555c70", "black": "#322b38", "ink": INK,
    "fair": "#fad7b9", "peach": "#f0b990", "olive": "#d9a271", "umber": "#b57a4e", "cocoa": "#935d3b",
}  # fmt: skip
SHADOW = "#3a1e4a"

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_STAMPS = {
    "dots": (46, oval(0, 0, 9)),
    "spots": (105, "M-30-8Q-30-36 0-28Q34-36 30-4Q42 24 10 26Q-8 40-20 22Q-42 16-30-8Z"),
    "stars": (68, star(0, 0, 17)),
    "twinkles": (105, star(0, 0, 11, 4, 0.35)),
    "hearts": (64, "M0 16C-30-4-12-24 0-8C12-24 30-4 0 16Z"),
    "flowers": (62, "".join(oval(x, y, 6) for x, y in ((0, -10), (10, -3), (6, 9), (-6, 9), (-10, -3)))),
    "leaves": (56, "M-16 10Q-12-16 16-10Q12 16-16 10Z"),
    "ermine": (54, "M0-14Q12 8 0 14Q-12 8 0-14Z"),
    "fur": (42, "M-12-10L-8 10L-6-9ZM-1-8L2 15L5-8ZM9-10L12 7L14-10Z"),
    "curls": (40, "M-13 0A13 13 0 1 1 2 13A10 10 0 1 0-9 1Z"),
    "grass": (74, "M-6 8L-17-12L-3 2L0-20L4 2L16-14L7 8Z"),
    "ripples": (80, "M-30 0Q-15 12 0 0Q15 12 30 0Q15 22 0 7Q-15 22-30 0Z"),
    "stones": (92, "M-32-17H28Q34 0 30 17H-28Q-36 0-32-17Z"),
}
_LEVEL_STAMPS = ("stones", "ripples", "grass")
_RULINGS = {
    "stripes": ((90,), 44, 16),
    "bars": ((0,), 44, 18),
    "slants": ((50,), 46, 16),
    "planks": ((90,), 62, 3),
    "boards": ((0,), 48, 3),
    "plaid": ((0, 90), 58, 13),
    "lattice": ((50, -50), 48, 5),
}
"""The directions of the lines in degrees, then their spacing and width."""


def shaded(colour: str) -> str:
    return mix(colour, SHADOW, 0.24)


def pattern(sheet: Sheet, name: str, colour: str, bounds: Bounds, opacity: float = 1) -> None:
    """Cover `bounds` with a pattern."""
    if name in _RULINGS:
        _rule(sheet, name, colour, bounds, opacity)
        return
    left, top, right, bottom = bounds
    step, stamp = _STAMPS[name]
    chance = sheet.random
    for row, y in enumerate(range(int(top), int(bottom) + step, int(step * 0.85))):
        for x in range(int(left) - row % 2 * step // 2, int(right) + step, step):
            turn = 0 if name in _LEVEL_STAMPS else chance.uniform(-28, 28)
            with sheet.at(
                x + _stray(chance, step), y + _stray(chance, step), chance.uniform(0.75, 1.2), turn
            ):
                sheet.shape(stamp, colour, pen=0, opacity=opacity)


def _stray(chance: Random, step: float) -> float:
    return chance.uniform(-0.2, 0.2) * step


def _rule(sheet: Sheet, name: str, colour: str, bounds: Bounds, opacity: float) -> None:
    left, top, right, bottom = bounds
    directions, step, width = _RULINGS[name]
    reach = int(right - left + bottom - top) // 2
    for direction in directions:
        with sheet.at((left + right) / 2, (top + bottom) / 2, turn=direction):
            for place in range(-reach, reach, step):
                y = place + _stray(sheet.random, step) / 2
                band = f"M{-reach} {y}q{reach} 14 {2 * reach} 0v{width}q{-reach} 14 {-2 * reach} 0Z"
                sheet.shape(band, colour, pen=0, opacity=opacity)
