"""What the simulated table is covered with."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.facts import Picture

Field = NDArray[Any]
SIZE = 1200, 696
"""Half the camera's resolution, with a margin round the marked table."""
MARGIN = 24


@lru_cache(maxsize=2)
def cloth(name: str) -> Picture:
    """The table top, a little brighter under the lamp."""
    colours = CLOTHS[name](np.random.default_rng(1))
    across, down = np.meshgrid(np.linspace(-0.95, 1.05, 40), np.linspace(-0.8, 0.9, 24))
    lamp = cv2.resize((1.06 - 0.15 * (across**2 + down**2)).astype(np.float32), SIZE)
    top: Picture = np.clip(colours * lamp[..., None], 0, 255).astype(np.uint8)
    cv2.rectangle(top, (0, 0), (SIZE[0] - 1, SIZE[1] - 1), (38, 62, 98), 12)
    return top


def _mottle(random: np.random.Generator, wide: float, high: float) -> Field:
    """Smooth noise, with blotches of about this many pixels."""
    coarse = random.standard_normal((round(SIZE[1] / high) + 1, round(SIZE[0] / wide) + 1), np.float32)
    return cv2.resize(coarse, SIZE, interpolation=cv2.INTER_CUBIC)


def _dyed(shade: Field, colour: tuple[int, int, int]) -> Field:
    return np.asarray((1 + shade[..., None]) * np.array(colour, np.float32))


def _weave(random: np.random.Generator) -> Field:
    threads: Field = _mottle(random, 14, 1) + _mottle(random, 1, 14)
    return np.asarray(0.016 * threads + 0.012 * _mottle(random, 120, 90))


def _baize(random: np.random.Generator) -> Field:
    nap = 0.028 * _mottle(random, 1, 1) + 0.012 * _mottle(random, 5, 5) + 0.016 * _mottle(random, 90, 70)
    return _dyed(nap, (78, 108, 44))


def _linen(random: np.random.Generator) -> Field:
    return _dyed(_weave(random), (205, 220, 228))


def _wood(random: np.random.Generator) -> Field:
    boards = 6
    rows = np.arange(SIZE[1], dtype=np.float32)[:, None]
    board = (rows * boards / SIZE[1]).astype(int)
    rings = np.sin(rows * 0.45 + 4.5 * _mottle(random, 420, 48) + board * 2)
    shade = 0.035 * rings + 0.04 * _mottle(random, 70, 1.3) + 0.035 * _mottle(random, 400, 22)
    shade += random.uniform(-0.07, 0.07, boards).astype(np.float32)[board]
    shade[:: SIZE[1] // boards] -= 0.4
    return _dyed(shade, (62, 104, 152))


def _gingham(random: np.random.Generator) -> Field:
    across, down = np.meshgrid(np.arange(SIZE[0], dtype=np.float32), np.arange(SIZE[1], dtype=np.float32))
    warp = np.sin((across + 0.04 * down + 1.5 * _mottle(random, 160, 160)) / 4.6)
    weft = np.sin((down - 0.04 * across + 1.5 * _mottle(random, 160, 160)) / 4.6)
    dye = (np.clip(warp * 3, -0.5, 0.5) + np.clip(weft * 3, -0.5, 0.5) + 1)[..., None] / 2
    weave = _weave(random)
    checked: Field = _dyed(weave, (226, 232, 236)) * (1 - dye) + _dyed(weave, (52, 44, 186)) * dye
    return checked


def _floral(random: np.random.Generator) -> Field:
    printed = np.full((SIZE[1], SIZE[0], 3), (196, 218, 228), np.uint8)
    petals = (96, 84, 204), (176, 122, 78), (74, 176, 232), (150, 92, 150)
    for x, y, radius, turn, kind in random.integers(0, (*SIZE, 9, 360, len(petals)), (520, 5)).tolist():
        radius += 6
        cv2.ellipse(printed, (x + radius, y + radius), (radius + 6, 5), turn, 0, 360, (70, 122, 74), -1, 16)
        for angle in np.radians(turn + np.arange(5) * 72):
            centre = round(x + radius * np.cos(angle)), round(y + radius * np.sin(angle))
            cv2.circle(printed, centre, radius * 2 // 3, petals[kind], -1, cv2.LINE_AA)
            cv2.circle(printed, centre, radius * 2 // 3, (70, 60, 80), 1, cv2.LINE_AA)
        cv2.circle(printed, (x, y), radius // 2, (120, 226, 244), -1, cv2.LINE_AA)
    return np.asarray(printed * (1 + _weave(random)[..., None]))


CLOTHS: dict[str, Callable[[np.random.Generator], Field]] = {
    "baize": _baize,
    "wood": _wood,
    "linen": _linen,
    "gingham": _gingham,
    "floral": _floral,
}
