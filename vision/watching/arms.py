"""Follows each arm from frame to frame, by where it crosses the table's edge and where its tip is.

Places are complex numbers, in a miniature's pixels.
"""

from collections import deque
from dataclasses import dataclass, field
from functools import reduce
from itertools import count
from operator import or_

import numpy as np

from vision.facts import Point
from vision.view import Arm, Visit
from vision.watching.arm_snapshot import ArmSnapshot
from vision.watching.background import NEAR_EDGE, RIM, SETTLED, STILL, Background, Blob
from vision.watching.crossings import Crossing, find_crossings, in_units, on_edge
from vision.watching.gauge import CardSizeGauge
from vision.watching.hand_path import HandPath
from vision.watching.miniature import OUTLINE
from vision.watching.shapes import Mask, area, places_in, share, stroke, values_at
from vision.watching.tips import tip_alone, tip_among_others
from vision.watching.visits import VisitLog
from vision.watching.who_brought import HAND_LENGTH, PathPoint, entry_of_bringing_arm

STAYS = 0.75
"""The share of an arm that is where it was, if it has stopped and not gone."""
PATHS_KEPT = 30.0
"""Seconds: longer than a card can wait to be read, behind a Pi's reading of the whole table."""


@dataclass(eq=False, slots=True)
class Track:
    """One arm that is being followed: where it enters the table, its tip, and the path of its hand."""

    id: int
    entry: complex
    tip: complex
    blob: Blob
    path: HandPath
    edge: Point | None = None
    """Its entry in table units, when that was last clear."""
    lately: deque[tuple[complex, Blob]] = field(default_factory=lambda: deque(maxlen=3))
    """Its last tip and its blob, in the last few frames."""


class ArmTracker:
    """Matches each frame's blobs to the arms already known, and logs the visits that their hands make."""

    def __init__(self, background: Background, gauge: CardSizeGauge, first_id: int) -> None:
        self._background, self._gauge = background, gauge
        self.tracks: list[Track] = []
        self.paths: deque[PathPoint] = deque()
        self._arm_ids, self._log = count(first_id), VisitLog(background, first_id)

    @property
    def arms(self) -> tuple[Arm, ...]:
        shape = self._background.sight.shape
        return tuple(Arm(arm.id, arm.edge, in_units(arm.tip, shape)) for arm in self.tracks)

    @property
    def visits(self) -> deque[Visit]:
        return self._log.visits

    @property
    def cover(self) -> Mask:
        """Arms, and whatever is joined to them."""
        foreground = self._background.foreground
        return foreground & reduce(or_, (arm.blob.where for arm in self.tracks), np.zeros_like(foreground))

    @property
    def bodies(self) -> Mask:
        """The same without what they have uncovered, or only shifted a little."""
        return reduce(or_, (arm.blob.body for arm in self.tracks), np.zeros_like(self._background.sight))

    @property
    def forearms(self) -> Mask:
        """Where the arms that reach in must be, even if they have the table's colours."""
        lines = np.zeros_like(self._background.sight)
        for arm in self.tracks:
            if not arm.path.resting and abs(arm.tip - arm.entry) > NEAR_EDGE:
                lines |= stroke(lines.shape, arm.entry, arm.tip, 3 * OUTLINE)
        return lines

    def follow(self, in_doubt: Mask) -> None:
        """`in_doubt` is where cards are hidden or may be held, so that what is there is likely a hand."""
        at, before = self._background.at, self.tracks
        crossings = find_crossings(self._background, [arm.blob for arm in before], self._card)
        self.tracks = self._matched(before, crossings)
        for arm in before:
            if arm not in self.tracks and (hand := self._lone_hand(arm)):
                arm.blob = hand
                self.tracks.append(arm)
        self._add_new(crossings)
        self.tracks = [
            arm
            for arm in self.tracks
            if not (self._was_left_behind(arm) or self._is_only_shade(arm))
            or (arm.blob.where & in_doubt).any()
        ]
        for arm in before:
            if arm not in self.tracks:
                self._log.add(arm.id, arm.path.end())
        for arm in self.tracks:
            if len(self._tracks_on(arm.blob)) > 1:
                arm.tip = tip_among_others(
                    arm.entry, arm.tip, arm.path.travelling, arm.blob, self._background
                )
            else:
                arm.tip = tip_alone(arm.entry, arm.tip, arm.blob, self._background, self._card)
            arm.edge = self._on_edge(arm) or arm.edge
            self._log.add(arm.id, arm.path.follow(self._snapshot(arm.entry, arm.tip, arm.blob)))
            if not arm.path.resting:
                self.paths.append(PathPoint(at, arm.id, arm.entry, arm.tip, arm.edge))
        while self.paths and self.paths[0].at < at - PATHS_KEPT:
            self.paths.popleft()
        self._log.follow()

    def forget(self, since: float) -> None:
        """What seemed to be arms was the camera moving, or the light going out."""
        self.tracks = []
        self.paths = deque(point for point in self.paths if point.at < since)
        self._log.forget(since)

    def reach(self, cards: Mask, since: float, until: float) -> Point | None:
        return entry_of_bringing_arm(
            [each for each in self.paths if since <= each.at <= until], cards, self._card
        )

    @property
    def _card(self) -> float:
        return self._gauge.length_on(self._background.sight)

    def _tracks_on(self, blob: Blob) -> list[Track]:
        return [arm for arm in self.tracks if arm.blob is blob]

    def _matched(self, arms: list[Track], crossings: list[Crossing]) -> list[Track]:
        """The arms that still cross the edge near where they did. Their crossings leave the list."""
        pairs = [
            # Where two meet, one that is not at rest goes on, and then the older.
            ((gap // OUTLINE, arm.path.resting, arm.id), arm, crossing)
            for arm in arms
            for crossing in crossings
            if (gap := np.abs(crossing.stretch - arm.entry).min())
            < (HAND_LENGTH * self._card if crossing.blob.advancing else OUTLINE)
        ]
        matched: list[Track] = []
        for _, arm, crossing in sorted(pairs, key=lambda pair: pair[0]):
            if crossing in crossings and arm not in matched:
                alone = sum(other.blob is crossing.blob for _, _, other in pairs) == 1
                if crossing.turns_a_corner and alone and self._is_at_edge(arm.tip):
                    # Both of its ends are at the edge, and the one further from the hand is its root.
                    arm.entry = complex(
                        crossing.stretch[np.abs(crossing.stretch - crossing.deepest).argmax()]
                    )
                elif crossing.turns_a_corner:
                    # Its hand has reached another edge, or it lies along one.
                    arm.entry = complex(crossing.stretch[np.abs(crossing.stretch - arm.entry).argmin()])
                else:
                    arm.entry = crossing.entry_towards(crossing.deepest if alone else arm.tip)
                arm.blob = crossing.blob
                crossings.remove(crossing)
                matched.append(arm)
        return matched

    def _add_new(self, crossings: list[Crossing]) -> None:
        for crossing in crossings:
            if crossing.fresh and crossing.blob.advancing and crossing.blob.solid:
                entry = crossing.entry_towards(crossing.deepest)
                # A hand that reaches the edge elsewhere is no second arm.
                if all(
                    abs(arm.tip - entry) > HAND_LENGTH * self._card for arm in self._tracks_on(crossing.blob)
                ):
                    path = HandPath(self._snapshot(entry, entry, crossing.blob), self._background.before)
                    self.tracks.append(Track(next(self._arm_ids), entry, entry, crossing.blob, path))

    def _lone_hand(self, arm: Track) -> Blob | None:
        """The hand of an arm whose sleeve is the colour of the cloth."""
        near = [
            blob
            for blob in self._background.blobs
            if blob.solid and not self._tracks_on(blob) and area(blob.where) >= self._card**2 / 2
            if blob.advancing or share(blob.where, arm.blob.body) > STAYS
            if not (blob.advancing and (blob.where & self._background.rim).any())
            if np.abs(places_in(blob.where) - arm.tip).min() < HAND_LENGTH * self._card
        ]
        return max(near, key=lambda blob: (blob.advancing, area(blob.where)), default=None)

    def _was_left_behind(self, arm: Track) -> bool:
        """Whether the part at the edge has just gone while the tip kept still: that is a card or a mug."""
        background, where = self._background, arm.blob.where
        arm.lately.append((arm.tip, arm.blob))
        tip, before = arm.lately[0]
        if any(blob.advancing for _, blob in list(arm.lately)[1:]):
            return False
        near_edge = abs(tip - arm.entry) < 2 * NEAR_EDGE + self._card and values_at(where, tip)
        if not near_edge or share(background.still_for(SETTLED), where) <= STILL:
            return False
        if any(other is not arm and other.lately and other.lately[0][1] is before for other in self.tracks):
            return False  # It is another arm that has gone.
        on_rim, was_on_rim = (area(blob.where & background.rim) for blob in (arm.blob, before))
        return on_rim < was_on_rim / 4 or area(where) < STAYS * area(before.where)

    def _is_only_shade(self, arm: Track) -> bool:
        """Shade that stays would lend its entry to the next arm that touches it."""
        return arm.path.resting and self._snapshot(arm.entry, arm.tip, arm.blob).is_shadow

    def _snapshot(self, entry: complex, tip: complex, blob: Blob) -> ArmSnapshot:
        background, card = self._background, self._card
        roots = (arm.entry for arm in self._tracks_on(blob) if arm.entry != entry)
        clear = not self._is_at_edge(tip) and all(abs(tip - it) > card for it in roots)
        return ArmSnapshot(
            background.at, entry, tip, clear, card, blob.body, background.now, background.table
        )

    def _is_at_edge(self, place: complex) -> bool:
        return bool(values_at(self._background.depth, place) < OUTLINE)

    def _on_edge(self, arm: Track) -> Point | None:
        if values_at(self._background.depth, arm.tip) <= RIM + 1 and abs(arm.tip - arm.entry) > self._card:
            return None  # It goes from edge to edge, and either end may be its hand.
        return on_edge(arm.entry, arm.tip, self._background.sight.shape, self._card)
