"""Tests on one frame's view of an arm, which tell a real hand from a shadow or a stray tip.

Places are complex numbers, in a miniature's pixels.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.watching.miniature import Miniature
from vision.watching.shapes import Mask, area, closed, share, stroke
from vision.watching.who_brought import HAND_LENGTH

SHADOW = 0.55
"""The share of a shadow's detail that is the table's own. An arm with a hard shadow has up to a half."""
LEAST_HAND = 0.1
"""Square card lengths: two fingertips. Less is the rim of a card, or of a change in the light."""
MOVED = 0.25
"""The share of a hand that changes colour as it comes or goes. What it lays down or rests on does not."""


@dataclass(frozen=True, eq=False)
class ArmSnapshot:
    """One arm in one frame, with the miniatures of that frame and of the table under it."""

    at: float
    entry: complex
    tip: complex
    clear: bool
    """The tip is over the table, and is neither where the arm goes out of sight nor another arm's root."""
    card: float
    """A card's length."""
    body: Mask
    picture: Miniature
    table: Miniature

    @cached_property
    def span(self) -> float:
        """A card's length, or the hand's breadth if that is more: the tip strays from finger to finger."""
        (x, y), side = (round(self.tip.real), round(self.tip.imag)), round(HAND_LENGTH * self.card)
        window = self.body[max(y - side, 0) : y + side, max(x - side, 0) : x + side]
        inside = cv2.distanceTransform(np.pad(closed(window, 2), 1).view(np.uint8), cv2.DIST_L2, 3)
        return max(self.card, 2 * float(inside.max()))

    @cached_property
    def is_shadow(self) -> bool:
        return self.picture.share_with_pattern_of(self.table, self.body) > SHADOW

    @property
    def shows_hand(self) -> bool:
        return self.clear and not self.is_shadow

    def shows_a_hand_come_since(self, earlier: Miniature) -> bool:
        """A tip also moves when no hand does: onto a card that is joined to the arm, or onto a shadow."""
        hand = self.body & stroke(self.body.shape, self.tip, self.tip, 3 * self.span)
        if not self.shows_hand or area(hand) < LEAST_HAND * self.card**2:
            return False
        return self._differs_in(earlier, hand)

    def has_gone_in(self, later: Miniature) -> bool:
        return self._differs_in(later, self.body & stroke(self.body.shape, self.entry, self.tip, self.span))

    def _differs_in(self, other: Miniature, part: Mask) -> bool:
        return share(other.unlike(self.picture).recoloured, part) > MOVED
