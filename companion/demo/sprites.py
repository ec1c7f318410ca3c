"""Cut-out pictures of cards, counters, mugs and arms, each with its soft shadow."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.demo.things import COUNTER_WIDTH, MAT_SIZE
from vision.pictures import load_reduced

Layer = NDArray[Any]
Colour = tuple[int, int, int]
"""Blue, green and red."""

ARM_LENGTH = 2400
"""Pixels: enough to come from the far end of the table."""
ELBOW = 760
"""Pixels from the fingertips to a rolled-up sleeve."""
ARM_HEIGHT, SOFT_ARM_HEIGHT = 30, 60
"""Pixels. An arm's shadow is blurred as if it were this high: under a small lamp, and under a broad one."""
COUNTERS: dict[str, Colour] = {
    "red": (52, 56, 204),
    "yellow": (56, 192, 238),
    "blue": (200, 130, 58),
    "ivory": (206, 228, 238),
}
SKINS: tuple[Colour, ...] = (160, 186, 232), (84, 116, 168), (134, 170, 216), (60, 82, 122), (172, 194, 238)
SLEEVES: tuple[Colour, ...] = (
    (70, 62, 176),
    (150, 96, 52),
    (70, 168, 214),
    (132, 78, 118),
    (196, 204, 208),
    (70, 110, 60),
    (58, 52, 50),
)


@dataclass(frozen=True, slots=True)
class Sprite:
    colour: Layer
    """Blue, green and red, already multiplied by the fourth channel, which is opacity."""
    shadow: Layer
    size: tuple[float, float]
    """In the table's pixels."""
    anchor: tuple[float, float]
    """The point that is put at a thing's place, in the table's pixels from the top left."""
    height: float
    """Pixels by which its shadow falls aside."""

    def at_scale(self, scale: float) -> "Sprite":
        size = max(2, round(self.size[0] * scale)), max(2, round(self.size[1] * scale))
        colour = cv2.resize(self.colour, size, interpolation=cv2.INTER_AREA)
        shadow = cv2.resize(self.shadow, size, interpolation=cv2.INTER_AREA)
        return Sprite(colour, shadow, self.size, self.anchor, self.height)

    def smeared(self, across: float, along: float) -> "Sprite":
        """Blurred by a movement of so many of the table's pixels, along its own axes."""
        scale = self.shadow.shape[1] / self.size[0]
        x, y = round(abs(across) * scale / 2), round(abs(along) * scale / 2)
        if not x and not y:
            return self
        colour, shadow = (
            cv2.blur(cv2.copyMakeBorder(layer, y, y, x, x, cv2.BORDER_CONSTANT), (2 * x + 1, 2 * y + 1))
            for layer in (self.colour, self.shadow)
        )
        size = self.size[0] + 2 * x / scale, self.size[1] + 2 * y / scale
        anchor = self.anchor[0] + x / scale, self.anchor[1] + y / scale
        return Sprite(colour, shadow, size, anchor, self.height)


def _cut_out(
    picture: Layer, mask: Layer, detail: float, height: float, anchor_row: float | None = None
) -> Sprite:
    """`detail` is how many of the picture's pixels go to one of the table's."""
    blur = (1.5 + 0.4 * height) * detail
    pad = round(2.5 * blur)
    solid = cv2.multiply(np.clip(picture, 0, 255).astype(np.uint8), cv2.merge([mask] * 3), scale=1 / 255)
    colour = cv2.copyMakeBorder(cv2.merge([*cv2.split(solid), mask]), pad, pad, pad, pad, cv2.BORDER_CONSTANT)
    shadow = cv2.convertScaleAbs(cv2.GaussianBlur(colour[..., 3], (0, 0), blur), alpha=0.4)
    wide, high = colour.shape[1] / detail, colour.shape[0] / detail
    anchor = wide / 2, high / 2 if anchor_row is None else (anchor_row + pad) / detail
    return Sprite(colour, shadow, (wide, high), anchor, height)


def _rounded(wide: int, high: int, radius: int) -> Layer:
    mask = np.zeros((high, wide), np.uint8)
    mask[radius:-radius] = mask[:, radius:-radius] = 255
    for x in (radius, wide - 1 - radius):
        for y in (radius, high - 1 - radius):
            cv2.circle(mask, (x, y), radius, (255,), -1, cv2.LINE_AA)
    return mask


def card_sprite(path: Path, length: float) -> Sprite:
    detail = 1.5
    face, _ = load_reduced(path, round(length * detail * 2))
    scale = length * detail / max(face.shape[:2])
    wide, high = round(face.shape[1] * scale), round(face.shape[0] * scale)
    # Ink on card is neither as black nor as white as the file that it was printed from.
    printed = cv2.convertScaleAbs(
        cv2.resize(face, (wide, high), interpolation=cv2.INTER_AREA), None, 0.88, 16
    )
    return _cut_out(printed, _rounded(wide, high, round(length * detail * 0.035)), detail, 2.5)


def _disc(width: int) -> tuple[Layer, Layer, Layer]:
    """Each pixel's distance from the middle in radii, how far it faces the lamp, and a round mask."""
    across, down = np.meshgrid(np.linspace(-1.04, 1.04, width), np.linspace(-1.04, 1.04, width))
    radius = np.hypot(across, down)
    facing = -(0.6 * across + 0.8 * down) / np.maximum(radius, 0.01)
    return radius, facing, (np.clip((1 - radius) * width / 2 + 0.5, 0, 1) * 255).astype(np.uint8)


def counter_sprite(colour: str) -> Sprite:
    detail = 2
    radius, facing, mask = _disc(round(COUNTER_WIDTH * detail * 1.04))
    rim, dish = np.exp(-(((radius - 0.95) / 0.09) ** 2)), np.exp(-(((radius - 0.68) / 0.06) ** 2))
    shade = 1 + rim * (0.2 * facing - 0.1) - dish * (0.14 * facing + 0.04)
    return _cut_out(shade[..., None] * COUNTERS[colour], mask, detail, 3.5)


def mug_sprite() -> Sprite:
    width, handle = 190, 50
    radius, facing, round_mask = _disc(width)
    china = (1 - (radius < 0.88) * (0.2 + 0.14 * facing))[..., None] * (226, 232, 236)
    china[radius > 0.95] = 168, 112, 64
    tea = (1 - 0.25 * radius * facing.clip(0))[..., None] * (62, 112, 164)
    cup = np.where((radius < 0.72)[..., None], tea, china).astype(np.uint8)
    picture = cv2.copyMakeBorder(cup, 0, 0, handle, handle, cv2.BORDER_CONSTANT, value=(168, 112, 64))
    mask = cv2.copyMakeBorder(round_mask, 0, 0, handle, handle, cv2.BORDER_CONSTANT)
    cv2.line(mask, (width, width // 2), (width + 2 * handle - 18, width // 2), (255,), 28, cv2.LINE_AA)
    return _cut_out(picture, mask, 1, 26)


def mat_sprite() -> Sprite:
    wide, high = MAT_SIZE
    felt = (1 + np.random.default_rng(2).normal(0, 0.025, (high, wide, 1))) * (66, 44, 52)
    mask = _rounded(wide, high, 26)
    felt[cv2.erode(mask, np.ones((9, 9), np.uint8), borderValue=(0,)) < 128] = 84, 150, 186
    return _cut_out(felt, mask, 1, 2)


OPEN_HAND = (
    ((92, 215), (46, 168), (22, 122), 35),
    ((92, 140), (80, 76), (76, 30), 31),
    ((124, 134), (122, 64), (123, 16), 32),
    ((154, 140), (163, 78), (168, 34), 30),
    ((178, 158), (197, 112), (207, 78), 26),
)
HOLDING_HAND = (
    ((92, 215), (58, 160), (62, 104), 35),
    ((94, 140), (90, 74), (98, 30), 32),
    ((124, 134), (123, 62), (125, 20), 33),
    ((153, 140), (154, 78), (150, 42), 31),
    ((177, 158), (182, 112), (175, 86), 27),
)
"""A right hand from above: each finger's root, knuckle, tip and width, in the table's pixels."""


@dataclass(frozen=True, slots=True)
class ArmLook:
    person: int
    holding: bool
    left: bool
    bare: bool
    soft_shadow: bool


def arm_sprite(look: ArmLook) -> Sprite:
    """Pointing up, anchored at the fingertips."""
    person, fingers = look.person, HOLDING_HAND if look.holding else OPEN_HAND
    wide, cuff = 250, ELBOW if look.bare else 330 + 70 * (person % 3)
    hand = _hand(fingers, SKINS[person % len(SKINS)], wide, cuff + 20, flare=16 * look.bare)
    picture = cv2.copyMakeBorder(
        cv2.resize(hand, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
        *(0, (ARM_LENGTH - cuff - 20) // 2, 0, 0),
        cv2.BORDER_CONSTANT,
    )
    sleeve = _sleeve(person, wide // 2, len(picture) - cuff // 2)
    below = picture[cuff // 2 :]
    below[sleeve[..., 3] > 0, :3] = sleeve[sleeve[..., 3] > 0, :3]
    below[..., 3] = np.maximum(below[..., 3], sleeve[..., 3])
    if look.left:
        picture = cv2.flip(picture, 1)
    height = SOFT_ARM_HEIGHT if look.soft_shadow else ARM_HEIGHT
    return _cut_out(picture[..., :3], picture[..., 3].astype(np.uint8), 0.5, height, anchor_row=8)


def _hand(fingers: Sequence[tuple[Any, ...]], skin: Colour, wide: int, high: int, flare: int) -> Layer:
    """`flare` is how many pixels the forearm widens by, on each side, towards the elbow."""
    mask, marks = np.zeros((high, wide), np.uint8), np.full((high, wide), 128, np.uint8)
    palm = (80, 134), (124, 120), (170, 132), (192, 160), (184, 225)
    forearm = (170, 275), (180 + flare, high), (76 - flare, high), (86, 275)
    cv2.fillPoly(mask, [np.array([*palm, *forearm, (70, 222)])], (255,), cv2.LINE_AA)
    for root, knuckle, tip, width in fingers:
        cv2.line(mask, root, knuckle, (255,), width, cv2.LINE_AA)
        cv2.line(mask, knuckle, tip, (255,), width - 4, cv2.LINE_AA)
    for (root, knuckle, tip, width), neighbour in pairwise(fingers[1:]):
        gap = (np.array([root, knuckle, tip]) + np.array(neighbour[:3])) // 2
        cv2.polylines(mask, [gap + np.array([[0, -width // 2], [0, 0], [0, 0]])], False, (0,), 1, cv2.LINE_AA)
    for root, (x, y), tip, width in fingers:
        cv2.ellipse(marks, (tip[0], tip[1] + 1), (width // 4, width // 3), 0, 0, 360, (150,), -1, cv2.LINE_AA)
        cv2.line(marks, (x - 7, y), (x + 7, y), (108,), 2, cv2.LINE_AA)
        cv2.circle(marks, root, 9, (135,), -1, cv2.LINE_AA)
    depth = cv2.distanceTransform((mask > 127).astype(np.uint8), cv2.DIST_L2, 3)
    relief = cv2.GaussianBlur(np.sqrt(depth), (0, 0), 3.5)
    slope = 0.6 * np.gradient(relief, axis=1) + 0.8 * np.gradient(relief, axis=0)
    shade = (0.72 + 0.28 * np.tanh(relief / 2.8) + 0.5 * slope) * cv2.GaussianBlur(marks, (0, 0), 1.6) / 128
    # Skin reddens as it turns away from the light.
    colour = shade.clip(0.1)[..., None] ** (1.25, 1.15, 0.85) * skin
    return np.dstack([colour, mask]).astype(np.float32)


def _sleeve(person: int, wide: int, high: int) -> Layer:
    random = np.random.default_rng(person)
    rows, columns = np.arange(high)[:, None], np.arange(wide)[None] - wide * 0.51
    folds = cv2.resize(random.normal(0, 1, (high // 16, 3)), (wide, high), interpolation=cv2.INTER_CUBIC)
    ribbed = rows < 22
    half = np.where(ribbed, 31, 36 + 18 * np.tanh((rows - 22) / 150) + 1.2 * folds[:, :1])
    across = (columns / half).clip(-1, 1)
    shade = 0.62 + 0.4 * np.sqrt(1 - across**2) - 0.1 * across
    shade = shade + np.where(ribbed, 0.05 * np.sin(columns * 1.6) - 0.08, 0.05 * folds)
    shade = shade + random.normal(0, 0.015, shade.shape) + (person % 2) * 0.16 * (rows % 44 > 33)
    mask = (half - np.abs(columns)).clip(0, 1) * 255
    return np.dstack([shade[..., None] * SLEEVES[person % len(SLEEVES)], mask])
