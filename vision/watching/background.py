"""Background subtraction: keeps a picture of the table with no arms over it, and finds what differs.

To heal a place is to copy it from the present frame into that picture, once it has come to rest.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.watching.miniature import Miniature
from vision.watching.shapes import Array, Mask, area, blobs, closed, grown, opened, share, shrunk

RIM = 2
"""Pixels along the edge of what the camera sees of the table, which every arm must cross."""
NEAR_EDGE = 30
"""Pixels, or a hand's length."""
LEAST_THING = 10
"""Pixels: half of the smallest counter that can be counted."""
SETTLED = 0.09
"""Seconds. A thing with no hand on it has come to rest when one frame shows no motion."""
PAUSED = 0.35
"""Seconds without motion after which something that is joined to an arm is worth a look."""
STATIC_SECONDS = 4.0
"""Seconds without motion after which a thing at the edge may be a mug or a lamp's glare, and no arm."""
USUAL = 1.0
"""The log of how much more of the table has its cloth's colours than has those of a hand or a card."""
STILL = 0.9
"""The share of a thing that must be at rest, as shadows and sleeves may brush the rest."""


@dataclass(frozen=True, slots=True, eq=False)
class Blob:
    """One connected area in which the frame differs from the picture of the table."""

    where: Mask
    body: Mask
    """The part that something covers, without any that it has uncovered."""
    solid: bool
    """It is broad and has edges: it is neither light and shade, nor the fringe of a fidgeting hand."""
    advancing: bool
    """It has just moved onto new ground, as what a hand leaves behind does not."""


class Background:
    """The picture of the table, the blobs that differ from it now, and when each pixel last moved."""

    def __init__(self, at: float, first: Miniature, sight: Mask) -> None:
        self.at = at
        self.now = self.table = first
        self.before = first
        """The frame before `now`."""
        self.foreground = np.zeros_like(sight)
        self.blobs: list[Blob] = []
        self.healed = self.foreground
        """Where something has become part of `table` in this frame."""
        self.left_behind = self.foreground
        """The part of that which was joined to no arm."""
        self.edge_objects = self.foreground
        """What reaches in over the edge, and has been taken for the table. It may yet be an arm."""
        self.moved_at = np.full(sight.shape, -np.inf)
        """When each pixel last moved."""
        self.swept_at = self.moved_at.copy()
        """When each pixel was last covered or uncovered by more than a fidget."""
        self.began = np.full(sight.shape, at)
        """When each pixel last began to differ from `table`."""
        self._seen_for = np.zeros(sight.shape, np.float32)
        """Seconds for which each pixel has looked as it does in `table`."""
        self._more_usual: Array = self._seen_for.copy()
        """How much more usual on this table each pixel's colour is than the one that it had."""
        self.sight = sight
        self.set_sight(sight)

    def set_sight(self, sight: Mask) -> None:
        """Take this as the part of the table that the camera sees."""
        self._revealed = sight & ~self.sight
        padded = cv2.copyMakeBorder(sight.view(np.uint8), 1, 1, 1, 1, cv2.BORDER_CONSTANT)
        self.depth = cv2.distanceTransform(padded, cv2.DIST_L2, 3)[1:-1, 1:-1]
        """How far each pixel is from the edge of that part."""
        self.sight, self.rim = sight, sight & (self.depth <= RIM)

    def restore(self, table: Miniature) -> None:
        """Forget what has seemed to change since the table looked so: it was the camera moving."""
        self.now = self.table = table
        self.foreground = np.zeros_like(self.sight)

    def follow(self, at: float, now: Miniature) -> None:
        self.before, was, nowhere = self.now, self.foreground, np.zeros_like(self.sight)
        if self._revealed.any():
            self.table, self._revealed = self.table.patched(now, grown(self._revealed, 1)), nowhere
        differing, edges, recoloured = now.unlike(self.table)
        np.add(self._seen_for, at - self.at, out=self._seen_for, where=~differing)
        self.at, self.now, self.blobs = at, now, []
        self.foreground = self.healed = self.left_behind = nowhere
        if not (differing.any() or was.any()):
            return
        arrived = opened(differing & ~was, 1)
        self.moved_at[grown(now.edges_unlike(self.before), 1) | arrived] = at
        self.swept_at[opened(differing ^ was, 2)] = at
        self._more_usual = cv2.blur(self.table.more_usual(now, differing), (3, 3))
        # An arm on a checked cloth matches some of the checks.
        covered = closed(opened(recoloured & (self._more_usual < USUAL), 1), 1) & differing
        broad = shrunk(covered, 2)
        for where in blobs(differing & self.sight, LEAST_THING):
            solid = min(area(edges & where), area(broad & where)) >= LEAST_THING / 2
            self.blobs.append(Blob(where, where & covered, solid, share(arrived, where) > 1 - STILL))
            self.foreground = self.foreground | where
        self.began[self.foreground & ~was] = at

    def still_for(self, seconds: float) -> Mask:
        return np.asarray(self.moved_at <= self.at - seconds)

    def heal_settled(self, arms: Mask, cards: Mask, keep: Mask) -> None:
        """Heal whatever has come to rest. An arm is healed only when long still, and never on `keep`."""
        if not self.blobs:
            return
        settled, static = self.still_for(SETTLED), self.still_for(STATIC_SECONDS)
        for blob in self.blobs:
            if (blob.where & arms).any():
                if share(static, blob.where) > STILL and not (blob.where & keep).any():
                    self.heal(grown(blob.where, 1))
                    self.edge_objects = self.edge_objects | blob.body
            elif share(settled, blob.where) > STILL:
                self._take_in(blob, grown(blob.where, 1) & ~arms, cards)
            elif blob.solid and (still := opened(blob.where & self.still_for(PAUSED), 3)).any():
                # Something beside it goes on moving.
                self._take_in(blob, grown(still, 2) & blob.where, cards)
        if self.healed.any():
            self._forget_stranded_objects()

    def heal(self, where: Mask, trust: float = 0.0) -> None:
        """Take that part of the picture as the table, as if it had been seen so for `trust` seconds."""
        if where.any():
            self._seen_for[where] = trust
            self.table = self.table.patched(self.now, where)
            self.foreground, self.healed = self.foreground & ~where, self.healed | where
            self.edge_objects = self.edge_objects & ~where

    def _take_in(self, blob: Blob, where: Mask, cards: Mask) -> None:
        on_rim = (blob.where & self.rim).any()
        if blob.solid or not on_rim or (blob.where & cards).any():
            self.left_behind = self.left_behind | where
            # A hand that was taken for the table has only swayed, unless the change reaches the edge.
            swayed = not on_rim and share(grown(self.edge_objects, 2), where) > 1 / 2
            self.heal(where, STATIC_SECONDS)
            if on_rim or swayed:
                self.edge_objects = self.edge_objects | (where if swayed else where & blob.body)
        else:
            # A hand that was taken for the table has fidgeted, which is not worth reading.
            self.table, self.foreground = self.table.patched(self.now, where), self.foreground & ~where
            # Or it has gone altogether, and left more than a fringe bare.
            self.edge_objects = self.edge_objects & ~grown(opened(blob.where & ~blob.body, 3), 2)

    def _forget_stranded_objects(self) -> None:
        """What nothing joins to the edge any more is no arm: it is the place where one was."""
        for part in blobs(grown(self.edge_objects, 2)):
            if self.depth[part].min() > NEAR_EDGE:
                self.edge_objects = self.edge_objects & ~part

    def heal_ghosts(self, among: Mask) -> None:
        """An arm that was taken for table leaves a ghost when it moves, which is often joined to it."""
        if not among.any() or not (still := among & self.still_for(2 * SETTLED)).any():
            return
        for part in blobs(still & (self._more_usual > USUAL), LEAST_THING):
            if self.depth[part].min() < NEAR_EDGE:
                self.heal(grown(part, 1), STATIC_SECONDS)
        # Where colours cannot tell, what has been seen for longer has the better claim to be the table.
        outlasted = self.moved_at + self._seen_for < self.at - PAUSED
        self.heal(grown(opened(still & outlasted & (self._more_usual > -USUAL), 1), 1))
