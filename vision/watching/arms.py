"""Arms: where they come from, and what they cover. An arm is known by reaching in over the table's edge."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from vision.facts import Point
from vision.watching.changes import Changes
from vision.watching.glance import Glance
from vision.watching.shapes import Mask, area, blobs, grown, share, shrunk

ONE_PLACE = 0.25
"""Table units. One arm crosses the edge within this; crossings farther apart are two people's."""
LEAST_ARM = 0.35
"""Card areas. Less than this is a card's own shadow or a fingertip at the edge."""
SHARP_OUTLINE = 0.3
"""The share of its outline that a real thing has in focus, and a pool of light has not."""
GHOST = 1.4
"""How much more a place must have stood out before than now, for the change to be something leaving."""
REMEMBERED = 60
"""Glimpses of arms, or some seconds' worth."""


@dataclass(frozen=True, slots=True)
class Glimpse:
    at: float
    where: Mask
    entry: Point | None


class Arms:
    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._bare: Glance = changes.now.copy()
        """The table as last seen with no arm over it."""
        self._glimpses: deque[Glimpse] = deque(maxlen=REMEMBERED)

    def follow(self, at: float) -> None:
        for part in self._changes.parts:
            if part.at_edge and part.moving and part.solid:
                self._glimpses.append(Glimpse(at, part.where, self._entry(part.where)))

    def passed_over(self, where: Mask) -> list[Glimpse]:
        """The glimpses of arms at that place since it began to change."""
        if not where.any():
            return []
        began = float(np.quantile(self._changes.began[where], 0.25))
        return [seen for seen in self._glimpses if seen.at >= began and share(seen.where, where) > 0.1]

    def reach(self, where: Mask) -> Point | None:
        """Where the arm that changed that place crossed the edge, if only one can have."""
        entries = [seen.entry for seen in self.passed_over(where)]
        last = entries[-1] if entries else None
        if last and all(entry and math.dist(entry, last) < ONE_PLACE for entry in entries):
            return last
        return None

    def find(self, new_cards: Mask, old_cards: Mask, card_area: float) -> Mask:
        """Whatever now reaches in over the edge, moving or at rest."""
        changes = self._changes
        edges, differing = changes.unlike(self._bare)
        arms = np.zeros_like(edges)
        if not (differing & changes.rim).any():
            return arms
        near_edges = grown(edges, 2)
        for blob in blobs(grown(shrunk(differing & ~grown(new_cards, 3), 1), 1), LEAST_ARM * card_area):
            beyond_cards = blob & ~grown(old_cards, 3)
            if area(beyond_cards) < LEAST_ARM * card_area or not (beyond_cards & changes.rim).any():
                continue
            outline = blob & ~shrunk(blob, 1) & ~changes.rim
            if share(near_edges, outline) >= SHARP_OUTLINE and not self._is_ghost(blob, beyond_cards):
                arms |= blob
        return arms

    def remember_bare(self, where: Mask) -> None:
        self._bare.take(self._changes.now, where)

    def _is_ghost(self, blob: Mask, inside: Mask) -> bool:
        """Whether this is the place of something that was there from the start, and has gone."""
        ring = grown(blob, 5) & ~blob & self._changes.sight
        if not ring.any():
            return False
        now, before = (cv2.blur(glance.tone, (7, 7)) for glance in (self._changes.now, self._bare))
        cloth = np.median(now[ring], axis=0)
        return bool(np.abs(before[inside] - cloth).mean() > GHOST * np.abs(now[inside] - cloth).mean())

    def _entry(self, blob: Mask) -> Point | None:
        rows, columns = np.nonzero(blob & self._changes.rim)
        xs, ys = (columns + 0.5) / blob.shape[1], (rows + 0.5) / blob.shape[0]
        if math.hypot(np.ptp(xs), np.ptp(ys)) > 2 * ONE_PLACE:
            return None
        x, y = float(xs.mean()), float(ys.mean())
        return (float(round(x)), y) if abs(x - 0.5) > abs(y - 0.5) else (x, float(round(y)))
