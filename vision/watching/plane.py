"""Maps between the camera's slanted picture and the table as it would look from straight above."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.facts import Box, Card, Picture, Quad
from vision.layout import WHOLE, Layout
from vision.watching.shapes import Array, Mask, as_quad, bounds, box_round, common, filled, scaled, sides

USUAL_FOCAL_LENGTH = 0.77
"""Picture widths: the 66 degrees of a Camera Module 3, and near that of most webcams."""
CLEAR_SLANT = 0.06
"""How much both pairs of edges must converge before the corners alone give the focal length."""
OVERHANG = 0.1
"""Table widths. A card may stick out past the table's edge by this much."""


@dataclass(frozen=True, slots=True)
class Plane:
    """Where the table lies in the camera's picture, and its width over its height."""

    to_picture: Array
    """From table units to fractions of the picture."""
    aspect: float

    @classmethod
    def marked(cls, layout: Layout, picture: Picture) -> "Plane":
        matrix = homography(WHOLE, layout.corners)
        return cls(matrix, layout.aspect or _true_aspect(matrix, picture.shape[0] / picture.shape[1]))

    def shifted(self, shift: Array) -> "Plane":
        """The same table, after everything in the picture has moved by `shift`."""
        return replace(self, to_picture=shift @ self.to_picture)

    @property
    def corners(self) -> Quad:
        return transformed_quad(WHOLE, self.to_picture)

    @property
    def slanted(self) -> bool:
        """Whether the aspect rests on a guess at the lens."""
        return bool(np.abs(self.to_picture[2, :2] / self.to_picture[2, 2]).max() > CLEAR_SLANT)

    def at_scale_of(self, picture: Picture) -> "TopView":
        """The flat table with as many pixels as it has in `picture`."""
        pixels = cv2.contourArea(np.array(self.corners, np.float32)) * picture.shape[0] * picture.shape[1]
        return TopView(self, max(round(math.sqrt(pixels * self.aspect)), 16))


@dataclass(frozen=True, slots=True)
class TopView:
    """The table drawn from straight above, so many pixels wide."""

    plane: Plane
    width: int

    @property
    def height(self) -> int:
        return max(round(self.width / self.plane.aspect), 1)

    def in_units(self, quad: Quad) -> Quad:
        return scaled(quad, 1 / self.width, 1 / self.height)

    def in_pixels(self, quad: Quad) -> Quad:
        return scaled(quad, self.width, self.height)

    def ground(self, cards: Iterable[Card], like: Mask) -> Mask:
        """What the cards cover, on a mask of the whole table at any size."""
        across, down = like.shape[1] / self.width, like.shape[0] / self.height
        return filled(like.shape, (scaled(card.corners, across, down) for card in cards))

    def box_of(self, mask: Mask) -> Box:
        return box_round(self.in_pixels(bounds(mask)))

    def draw(self, picture: Array, box: Box | None = None, border: int = cv2.BORDER_CONSTANT) -> Picture:
        """That part of the flat table. What the camera misses is black, unless `border` says otherwise."""
        across, down = self.width, self.height
        left, top, right, bottom = box or (0, 0, across, down)
        rows, columns = picture.shape[:2]
        # The halves move between pixels' centres, which OpenCV counts by, and their edges.
        to_units = np.array([[1, 0, left + 0.5], [0, 1, top + 0.5], [0, 0, 1]]) / [[across], [down], [1]]
        matrix = np.array([[columns, 0, -0.5], [0, rows, -0.5], [0, 0, 1]]) @ self.plane.to_picture @ to_units
        in_sight = left >= 0 and top >= 0 and right <= columns and bottom <= rows
        if in_sight and np.allclose(matrix, [[1, 0, left], [0, 1, top], [0, 0, 1]], atol=1e-4):
            return picture[top:bottom, left:right]
        size, flags = (right - left, bottom - top), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpPerspective(picture, matrix, size, flags=flags, borderMode=border))

    def patch(self, picture: Picture, box: Box) -> "Patch":
        """That part of the flat table, less what lies well off the table or outside an unslanted picture."""
        margin = 0 if np.allclose(self.plane.to_picture, np.eye(3), atol=1e-6) else OVERHANG * self.width
        box = common(box, box_round(self.in_pixels(WHOLE), margin)) or (0, 0, 1, 1)
        return Patch(self.draw(picture, box), box)


@dataclass(frozen=True, slots=True)
class Patch:
    """A piece of the flat table at full size."""

    picture: Picture
    box: Box

    def inward(self, card: Card) -> Card:
        return replace(card, corners=as_quad(np.array(card.corners) - self.box[:2]))

    def outward(self, card: Card) -> Card:
        return replace(card, corners=as_quad(np.array(card.corners) + self.box[:2]))

    def straightened(self, card: Card, size: tuple[int, int] | None = None) -> Picture:
        width, height = size or (max(round(side), 1) for side in sides(card.corners))
        upright = as_quad(np.array(WHOLE) * (width, height) - 0.5)
        matrix = homography(self.inward(card).corners, upright)
        return np.asarray(cv2.warpPerspective(self.picture, matrix, (width, height)))


def homography(source: Quad, target: Quad) -> Array:
    return cv2.getPerspectiveTransform(np.array(source, np.float32), np.array(target, np.float32))


def transformed_quad(quad: Quad, matrix: Array) -> Quad:
    return as_quad(cv2.perspectiveTransform(np.array([quad], np.float64), matrix))


def _true_aspect(to_picture: Array, picture_height: float) -> float:
    """Width over height of the rectangle that a pinhole camera sees so, by Zhang and He's method."""
    centred = np.array([[1, 0, -0.5], [0, picture_height, -picture_height / 2], [0, 0, 1]]) @ to_picture
    across, down = centred[:, 0], centred[:, 1]
    focal = USUAL_FOCAL_LENGTH
    if min(abs(across[2]), abs(down[2])) > CLEAR_SLANT:
        squared = -(across[:2] @ down[:2]) / (across[2] * down[2])
        if (focal / 2) ** 2 < squared < (focal * 2) ** 2:
            focal = math.sqrt(squared)
    return math.hypot(*across[:2], across[2] * focal) / math.hypot(*down[:2], down[2] * focal)
