"""Reads and draws the sketches, which are text with one mark a line. Later marks cover earlier ones.

    [name]                            starts a sketch
    PAINT PATH                        an outlined, shaded shape; `red+dots:white` adds a pattern
    flat PAINT PATH                   the same with no outline or shade
    line COLOUR WIDTH PATH            a pen stroke
    tube COLOUR WIDTH PATH            an outlined stroke
    limb PAINT W1 W2 X Y X Y X Y      a bent limb that tapers from width W1 to W2
    arm PAINT W1 W2 X Y X Y X Y CUFF HAND SKIN    a limb that ends in a cuff and the sketch HAND
    put NAME X Y [SCALE [TURN]] [PAINT...]        another sketch; a negative scale mirrors it
    from X Y SCALE TURN               moves the origin for the rest of the sketch
    both MARK                         a mark and its mirror image
    backdrop TOP BOTTOM PATTERN COLOUR            the wash behind a whole figure

A PATH is SVG path data, in which `(x y r)` and `(x y rx ry)` are ovals, `<x y width height [radius]>` is a
box and `{x y r}` a star. `$1`, `$2` and `$3` are the paints that `put` was given.
"""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from art.kit import NONE, Sheet, box, oval, polygon, star
from art.misfitz.paints import PAINTS, Bounds, pattern, shaded

PEN = 4.2  # px; still a line when the camera sees a card at a fifth of this size
SHADE = 12  # px of shadow along a shape's lower right
CARD: Bounds = (-450, -330, 450, 590)
FIGURE: Bounds = (-450, -10, 450, 1720)


class Sketchbook:
    def __init__(self, folder: Path) -> None:
        self._sketches: dict[str, list[str]] = {}
        for file in sorted(folder.glob("*.txt")):
            _, *pieces = re.split(r"^\[(.+)\]$", file.read_text(encoding="utf-8"), flags=re.MULTILINE)
            for name, text in zip(pieces[::2], pieces[1::2], strict=True):
                if name in self._sketches:
                    raise ValueError(f"{file.name} has a second sketch called {name}.")
                self._sketches[name] = [line for line in text.splitlines() if line and line[0] != "#"]

    def draw(self, sheet: Sheet, name: str, paints: Sequence[str] = ()) -> None:
        with ExitStack() as origins:
            for line in self._sketches[name]:
                words = re.sub(r"\$(\d)", lambda found: paints[int(found[1]) - 1], line).split()
                if words[0] == "from":
                    x, y, scale, turn = map(float, words[1:])
                    origins.enter_context(sheet.at(x, y, scale, turn))
                else:
                    self._mark(sheet, words)

    def _mark(self, sheet: Sheet, words: list[str]) -> None:
        match words:
            case ["both", *mark]:
                self._mark(sheet, mark)
                with sheet.at(0, 0, flip=True):
                    self._mark(sheet, mark)
            case ["put", name, *rest]:
                numbers = [float(word) for word in rest if not word[0].isalpha()]
                x, y, scale, turn = numbers + [0, 0, 1, 0][len(numbers) :]
                with sheet.at(x, y, abs(scale), turn, flip=scale < 0):
                    self.draw(sheet, name, rest[len(numbers) :])
            case ["backdrop", top, bottom, name, colour]:
                sheet.shape(box(-450, 0, 900, 1710), sheet.gradient(PAINTS[top], PAINTS[bottom]), pen=0)
                pattern(sheet, name, PAINTS[colour], FIGURE, opacity=0.3)
            case ["line", colour, width, *path]:
                sheet.line(_path(path), float(width), PAINTS[colour])
            case ["tube", colour, width, *path]:
                sheet.limb(_path(path), PAINTS[colour], float(width), PEN - 0.5)
            case ["limb", paint, *sizes]:
                _shape(sheet, paint, _limb(*map(float, sizes)))
            case ["arm", paint, *sizes, cuff, hand, skin]:
                _shape(sheet, paint, _limb(*map(float, sizes)))
                _, wrist, _, _, elbow_x, elbow_y, x, y = map(float, sizes)
                with sheet.at(x, y, turn=math.degrees(math.atan2(x - elbow_x, elbow_y - y)), flip=x < 0):
                    self.draw(sheet, hand, [skin])
                    _shape(sheet, cuff, box(-wrist / 2 - 5, -6, wrist + 10, 24, 9))
            case ["flat", paint, *path]:
                _shape(sheet, paint, _path(path), flat=True)
            case [paint, *path]:
                _shape(sheet, paint, _path(path))


def _path(words: list[str]) -> str:
    shapes: dict[str, Callable[..., str]] = {"(": oval, "<": box, "{": star}
    return re.sub(
        r"([(<{])(.*?)[)>}]", lambda found: shapes[found[1]](*map(float, found[2].split())), " ".join(words)
    )


def _shape(sheet: Sheet, paint: str, path: str, flat: bool = False) -> None:
    name, _, ornament = paint.partition("+")
    colour = PAINTS[name]
    sheet.shape(path, colour if flat else shaded(colour), pen=0)
    with sheet.inside(path):
        if not flat:
            with sheet.at(-SHADE, -SHADE * 0.6):
                sheet.shape(path, colour, pen=0)
        if ornament:
            kind, second = ornament.split(":")
            pattern(sheet, kind, PAINTS[second], CARD)
    if not flat:
        sheet.shape(path, NONE, PEN)


def _limb(first_width: float, last_width: float, *joints: float) -> str:
    """The outline of a limb through three joints, rounded at its root and its bend."""
    root, bend, end = np.reshape(joints, (3, 2))
    t = np.linspace(0, 1, 31)[:, None]
    weights = (1 - t) ** 2, 5 * t * (1 - t), t**2
    spine = (weights[0] * root + weights[1] * bend + weights[2] * end) / sum(weights)
    along = np.gradient(spine, axis=0)
    along /= np.linalg.norm(along, axis=1, keepdims=True)
    across = along[:, ::-1] * (1, -1)
    side = across * (first_width + (last_width - first_width) * t) / 2
    turn = np.linspace(0, np.pi, 12)[:, None]
    cap = root - (across[0] * np.cos(turn) + along[0] * np.sin(turn)) * first_width / 2
    return polygon(np.vstack([spine + side, (spine - side)[::-1], cap]))
