"""Colours, fonts and pictures: a storybook on warm paper."""

from pathlib import Path

from assets import ASSETS

Colour = tuple[float, float, float, float]


def _colour(code: str, alpha: float = 1.0) -> Colour:
    red, green, blue = (channel / 255 for channel in bytes.fromhex(code))
    return red, green, blue, alpha


def faded(colour: Colour, alpha: float) -> Colour:
    return colour[0], colour[1], colour[2], alpha


PAPER = _colour("f5ead2")
CREAM = _colour("fffaee")
SAND = _colour("ecdcb8")
EDGE = _colour("cdb283")
INK = _colour("35251d")
SOFT_INK = _colour("6b5444")
BERRY = _colour("9a2b45")
TEAL = _colour("1d5f66")
GREEN = _colour("2f6b3a")
GOLD = _colour("e0a52e")
GLOW = _colour("ffe9a8")
NIGHT = _colour("22203f")
WHITE = _colour("ffffff")
CLEAR = _colour("000000", 0)
SHADOW = _colour("4a2f12", 0.2)
VEIL = _colour("241710", 0.6)

# Dark enough to carry white lettering. A seat's number always goes with its colour.
SEATS = tuple(
    _colour(code)
    for code in (
        *("b23a48", "22649c", "2f7a45", "a85d0c", "70479c", "13767d"),
        *("b03380", "5c6b16", "3c4596", "85492d", "4d5f6e", "7a2440"),
    )
)

REGULAR = str(ASSETS / "fonts" / "GentiumBookPlus-Regular.ttf")
BOLD = str(ASSETS / "fonts" / "GentiumBookPlus-Bold.ttf")
ITALIC = str(ASSETS / "fonts" / "GentiumBookPlus-Italic.ttf")


def picture(name: str) -> Path:
    return ASSETS / "theme" / f"{name}.png"


def icon(name: str) -> Path:
    return picture(f"icons/{name}")
