"""Arms: where they come from, and what they cover. An arm is known by reaching in over the table's edge."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from vision.facts import Point
from vision.watching.changes import Changes
from vision.watching.glance import Glance
from vision.watching.shapes import Mask, area, blobs, bounds, centre, grown, share, shrunk

ONE_PLACE = 0.25
"""Table units. One arm crosses the edge within this; crossings farther apart are two people's."""
SHORT_REACH = 0.13
"""Table widths. To a card this near the edge, a neighbour's hand comes in at much the same place."""
ONE_ARM = 12
"""Glance pixels: half an arm's width, as a sleeve of the cloth's colour may show only its two sides."""
LEAST_ARM = 0.35
"""Card areas. Less than this is a card's own shadow or a fingertip at the edge."""
LEAST_FINGERS = 16
"""Glance pixels."""
NEARBY = 20
"""Glance pixels from a card to the wrist of a hand that holds it."""
SHARP_OUTLINE = 0.3
"""The share of its outline that a real thing has in focus, and a pool of light has not."""
MOSTLY = 0.75
"""The share of a change that must be on a known arm, and still not bare, to be that arm fidgeting."""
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
        self._cloth: Glance = changes.now.copy()
        """The same with no cards either, where `_cloth_seen` says that it has been."""
        self._cloth_seen = np.zeros_like(changes.sight)
        self.cover: Mask = np.zeros_like(changes.sight)
        """What arms and held cards covered at the last reading."""
        self._covered_since = changes.began.copy()
        self._strange: tuple[Glance, Mask, Mask] | None = None
        self._unlike_cloth: tuple[Glance, Mask] | None = None
        self._glimpses: deque[Glimpse] = deque(maxlen=REMEMBERED)

    def follow(self, at: float) -> None:
        for part in self._changes.parts:
            if part.at_edge and part.moving and part.solid:
                self._glimpses.append(Glimpse(at, part.where, self._entry(part.where)))

    def passed_over(self, where: Mask) -> list[Glimpse]:
        """The glimpses of arms at that place since it began to change."""
        if not where.any():
            return []
        began = np.sort(self._changes.began[where])[area(where) // 4]
        return [seen for seen in self._glimpses if seen.at >= began and share(seen.where, where) > 0.1]

    def reach(self, where: Mask) -> Point | None:
        """Where the arm that changed that place crossed the edge, if only one can have."""
        entries = [seen.entry for seen in self.passed_over(where)]
        last = entries[-1] if entries else None
        if not last or not all(entry and math.dist(entry, last) < ONE_PLACE for entry in entries):
            return None
        (x, y), height = centre(bounds(where)), where.shape[0] / where.shape[1]
        return last if math.hypot(x - last[0], (y - last[1]) * height) > SHORT_REACH else None

    def find(self, new_cards: Mask, old_cards: Mask, card_area: float) -> Mask:
        """Whatever now reaches in over the edge, moving or at rest."""
        changes = self._changes
        edges, differing = self.strange
        arms = np.zeros_like(edges)
        if not (differing & changes.rim).any():
            return arms
        near_edges = grown(edges, 2)
        # Where cards have been taken away, the cloth is back; or may be, where it was never seen.
        differing = differing & ~self.cloth_shows()
        old_cards = old_cards & ~self._cloth_seen
        for blob in blobs(grown(shrunk(differing & ~grown(new_cards, 3), 1), 1), LEAST_ARM * card_area):
            beyond_cards = blob & ~grown(old_cards, 3)
            if area(beyond_cards) < LEAST_ARM * card_area or not (beyond_cards & changes.rim).any():
                continue
            outline = blob & ~shrunk(blob, 1) & ~changes.rim
            if share(near_edges, outline) >= SHARP_OUTLINE and not self._is_ghost(blob, beyond_cards):
                arms |= blob
        return arms

    @property
    def strange(self) -> tuple[Mask, Mask]:
        """Where there are edges that the bare table has not, and where anything differs from it."""
        if self._strange is None or self._strange[0] is not self._changes.now:
            self._strange = self._changes.now, *self._changes.unlike(self._bare)
        return self._strange[1:]

    def other_than(self, cards: Mask) -> list[Mask]:
        """Each thing on the table that is new, apart from these cards, be it only fingers."""
        return list(blobs(grown(shrunk(self.strange[1] & ~grown(cards, 2), 1), 1), LEAST_FINGERS))

    def passed_for_bare(self, cards: Mask) -> bool:
        """Whether these cards were there at an earlier reading, and were not found then."""
        return bool(self._cloth_seen.any()) and share(self.strange[1], cards) < 0.5

    def cloth_shows(self) -> Mask:
        """Where the table looks as it did with nothing on it."""
        if self._unlike_cloth is None or self._unlike_cloth[0] is not self._changes.now:
            self._unlike_cloth = self._changes.now, self._changes.unlike(self._cloth)[1]
        return self._cloth_seen & ~self._unlike_cloth[1]

    def doubt_cloth(self, card: Mask) -> None:
        """A card that was overlooked for a time has been taken for cloth."""
        if share(self.cloth_shows(), card) > 0.5:
            self._cloth_seen &= ~grown(card, 3)

    def joined_to(self, cards: Mask) -> Mask:
        """Held cards with the hand, and the rest of the fan that could not be read."""
        joined = cards.copy()
        for blob in blobs(grown(self.strange[1], 1)) if cards.any() else ():
            if (blob & cards).any():
                joined |= blob
        return joined

    def arrival(self, where: Mask) -> float:
        """When most of that place was last bare."""
        return float(np.median(np.where(self.cover, self._covered_since, self._changes.began)[where]))

    def lingers_at(self, where: Mask) -> bool:
        """Whether a change there is only an arm or a fan, already known, that has shifted a little."""
        if not (self.cover & where).any() or share(grown(self.cover, 4), where) < MOSTLY:
            return False
        return share(grown(self.strange[1], 2), where) > MOSTLY

    def note_cover(self, cover: Mask) -> None:
        np.copyto(self._covered_since, self._changes.began, where=~self.cover)
        self.cover = cover

    def remember_cloth(self, where: Mask) -> None:
        self._cloth.take(self._changes.now, where)
        self._cloth_seen |= where
        self._unlike_cloth = None

    def remember_bare(self, where: Mask) -> None:
        self._bare.take(self._changes.now, where)
        self.cover, self._strange = self.cover & ~where, None

    def _is_ghost(self, blob: Mask, inside: Mask) -> bool:
        """Whether this is the place of something that was there from the start, and has gone."""
        ring = grown(blob, 5) & ~blob & self._changes.sight
        if not ring.any():
            return False
        now, before = (cv2.blur(glance.tone, (7, 7)) for glance in (self._changes.now, self._bare))
        cloth = np.median(now[ring], axis=0)
        return bool(np.abs(before[inside] - cloth).mean() > GHOST * np.abs(now[inside] - cloth).mean())

    def _entry(self, blob: Mask) -> Point | None:
        crossing = blob & self._changes.rim
        if len(list(blobs(grown(crossing, ONE_ARM)))) > 1:
            return None
        rows, columns = np.nonzero(crossing)
        xs, ys = (columns + 0.5) / blob.shape[1], (rows + 0.5) / blob.shape[0]
        if math.hypot(np.ptp(xs), np.ptp(ys)) > 2 * ONE_PLACE:
            return None
        x, y = float(xs.mean()), float(ys.mean())
        return (float(round(x)), y) if abs(x - 0.5) > abs(y - 0.5) else (x, float(round(y)))
