"""Prepares a picture for finding outlines: shrinks it, and marks what is unlike the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.facts import Picture, Quad
from vision.outlines.quads import Corners, as_quad, grown, sides, upright
from vision.pictures import shrink

CHANGED = 12
"""Lab levels from the bare table at which something certainly lies there."""

DEEPEST_SHADOW = 0.15
"""The share of its light that the cloth may lose beside a card's edge."""

COMMON = 0.012
"""The share of a picture that a colour and its near shades must cover to be taken for the cloth's."""


@dataclass(frozen=True, slots=True, eq=False)
class PreparedPicture:
    """A small copy of a picture in Lab colours, with a map of what is unlike the table."""

    lab: Picture
    unlike_table: Picture
    """From 0 to 255 for each pixel: how unlike the table it is."""
    bare_known: bool
    """Whether `unlike_table` comes from a picture of the bare table, or is a guess from colours."""
    scale: float

    @classmethod
    def of(cls, picture: Picture, longest: int, bare: Picture | None = None) -> "PreparedPicture":
        lab = _working_copy(picture, longest)
        scale = picture.shape[1] / lab.shape[1]
        if bare is not None and bare.shape == picture.shape:
            changed = _changed(lab, _working_copy(bare, longest))
            # When most of it differs, the camera has moved or the light is another.
            if changed.mean() < 128:
                return cls(lab, changed, True, scale)
        return cls(lab, _rare_colours(lab), False, scale)

    def with_cloth_around(self, cards: Sequence[Corners]) -> "PreparedPicture":
        """With the cloth's colours taken from round these cards, so that their border is not among them."""
        if self.bare_known or not cards:
            return self
        cloth = np.zeros(self.lab.shape[:2], np.uint8)
        for margin, value in ((0.7, 1), (0.25, 0)):
            for card in cards:
                cv2.fillConvexPoly(cloth, grown(card, margin * min(sides(card))).astype(np.int32), [value])
        return replace(self, unlike_table=_rare_colours(self.lab, cloth > 0)) if cloth.any() else self

    def by_edges_alone(self) -> "PreparedPicture":
        return replace(self, unlike_table=np.zeros_like(self.unlike_table), bare_known=False)

    def at_full_size(self, corners: Corners) -> Quad:
        return as_quad(upright(((corners + 0.5) * self.scale - 0.5).astype(np.float32)))


def _working_copy(picture: Picture, longest: int) -> Picture:
    smooth = cv2.GaussianBlur(shrink(picture, longest), (0, 0), 0.8)
    return np.asarray(cv2.cvtColor(smooth, cv2.COLOR_BGR2Lab), np.uint8)


def _changed(lab: Picture, bare: Picture) -> Picture:
    # The room's light may have drifted since the table was bare.
    gain = np.median((lab[::8, ::8] + 1.0) / (bare[::8, ::8] + 1.0), axis=(0, 1))
    table = cv2.transform(bare, np.diag(gain))
    _, green_red, blue_yellow = cv2.split(cv2.absdiff(lab, table))
    light, table_light = lab[..., 0].astype(np.int16), table[..., 0].astype(np.int16)
    lighter_or_darker = np.maximum(light - table_light, table_light * (1 - DEEPEST_SHADOW) - light)
    change = np.maximum(lighter_or_darker, np.maximum(green_red, blue_yellow))
    return np.asarray(np.minimum(change * (255 / CHANGED), 255), np.uint8)


def _rare_colours(lab: Picture, among: NDArray[np.bool_] | None = None) -> Picture:
    light, green_red, blue_yellow = (channel.astype(np.int32) for channel in cv2.split(lab))
    bins = light >> 3 << 12 | green_red >> 2 << 6 | blue_yellow >> 2
    sample = bins.ravel() if among is None else bins[among]
    share = (np.bincount(sample, minlength=1 << 17) / sample.size).reshape(32, 64, 64)
    for axis in range(3):
        share = share + 0.5 * (np.roll(share, 1, axis) + np.roll(share, -1, axis))
    rarity = (255 * np.clip(1 - share / COMMON, 0, 1)).astype(np.uint8).ravel()[bins]
    # Where two colours of a cloth meet, their blend is rare too, but thin.
    return np.asarray(cv2.morphologyEx(rarity, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8)), np.uint8)
