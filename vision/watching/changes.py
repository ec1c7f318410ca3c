"""Which parts of the table differ from when they were last read, and which of those have come to rest."""

from dataclasses import dataclass

import numpy as np

from vision.watching.glance import Glance
from vision.watching.shapes import Mask, area, blobs, grown, shrunk

SETTLING = 0.18
"""Seconds without motion before a change is read: one frame of a film, or two of a live camera."""
SETTLING_AT_EDGE = 0.55
"""Seconds, for a change that reaches the table's edge, which is mostly an arm that has paused."""
STALLED = 1.5
"""Seconds after which the still part of a change is read, though a fidgeting elbow touches it."""
GAP = 3
"""Glance pixels. Changes twice this far apart are parts of one thing."""
LEAST_CHANGE = 14
"""Glance pixels with new edges. A strip of a card, a finger wide, has more."""


@dataclass(frozen=True, slots=True)
class Change:
    where: Mask
    edges: Mask
    """The part with new edges: light and shade alone make none."""
    at_edge: bool
    moving: bool
    ready: bool

    @property
    def solid(self) -> bool:
        return area(self.edges) >= LEAST_CHANGE


class Changes:
    def __init__(self, first: Glance, sight: Mask, at: float) -> None:
        self.now = first
        self.settled = first.copy()
        """Each part of the table as it was when last read."""
        self.parts: list[Change] = []
        self.stirred = np.full(sight.shape, at)
        """When each pixel last moved."""
        self.began = np.full(sight.shape, at)
        """When each pixel last looked as it does in `settled`."""
        self.pending = np.zeros_like(sight)
        self.doubted = np.zeros_like(sight)
        self.set_sight(sight)

    def set_sight(self, sight: Mask) -> None:
        self.sight = sight
        inside = np.zeros_like(sight)
        inside[2:-2, 2:-2] = shrunk(sight, 2)[2:-2, 2:-2]
        self.rim = sight & ~inside

    def follow(self, at: float, glance: Glance) -> None:
        motion = glance.sharply_unlike(self.now) & self.sight
        if motion.any():
            self.stirred[grown(motion, 1)] = at
        self.now = glance
        edges, changed = self.unlike(self.settled)
        edges |= self.doubted
        self.pending = changed | self.doubted
        np.copyto(self.began, at, where=~self.pending)
        self.parts = [
            change
            for blob in blobs(grown(self.pending, 1), least=2 * LEAST_CHANGE)
            for change in self._judge(at, blob, edges & blob)
        ]

    def unlike(self, earlier: Glance) -> tuple[Mask, Mask]:
        """Where there are other edges than in an earlier glance, and where anything differs."""
        edges = self.now.sharply_unlike(earlier) & self.sight
        changed = edges | (self.now.broadly_unlike(earlier, grown(edges, 2 * GAP)) & self.sight)
        return edges, shrunk(grown(changed, GAP), GAP) if changed.any() else changed

    def accept(self, where: Mask) -> None:
        """Take that part as read."""
        self.settled.take(self.now, where)
        self.pending &= ~where
        self.parts = [part for part in self.parts if (part.where & ~where).any()]

    def clear_doubts(self, where: Mask) -> None:
        self.doubted &= ~where

    def touch(self, where: Mask) -> bool:
        """Whether anything there is moving or has yet to be read."""
        return any((part.where & where).any() for part in self.parts)

    def doubt(self, at: float, where: Mask) -> None:
        """Have that part read again once it is still, though it may look no different."""
        self.doubted |= where & self.sight
        self.stirred[where] = at

    @property
    def calm(self) -> bool:
        return not self.parts and area(self.doubted) < 2 * LEAST_CHANGE

    def still_for(self, at: float, where: Mask) -> float:
        return at - float(self.stirred[where].max(initial=-np.inf))

    def _judge(self, at: float, blob: Mask, edges: Mask) -> list[Change]:
        still = self.still_for(at, blob)
        at_edge = bool((blob & self.rim).any())
        if still >= (SETTLING_AT_EDGE if at_edge else SETTLING):
            return [Change(blob, edges, at_edge, moving=False, ready=True)]
        whole = Change(blob, edges, at_edge, moving=still == 0, ready=False)
        quiet = blob & (self.began < at - STALLED) & ~grown(self.stirred > at - STALLED, GAP)
        if area(edges & quiet) < 4 * LEAST_CHANGE:
            return [whole]
        return [whole, Change(quiet, edges & quiet, at_edge=False, moving=False, ready=True)]
