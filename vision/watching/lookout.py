"""Everything that the small stream tells: light, motion, arms, and a camera that shifts."""

import cv2
import numpy as np

from vision.facts import Picture
from vision.layout import Layout
from vision.watching.advice import BLIND, highlights
from vision.watching.arms import Arms
from vision.watching.changes import Change, Changes
from vision.watching.drift import Drift, distance
from vision.watching.glance import WIDTH, Exposure, in_sight, miniature
from vision.watching.plane import Plane
from vision.watching.sentry import Sentry
from vision.watching.shapes import Array, area

LIGHT_OFF = 2.0
"""Times dimmer. Without such a fall, a dark picture is only a black cloth with nothing on it."""
DRIFT_EVERY, RENEW_EVERY = 4.0, 7.0
"""Seconds between checks for a sagging camera, and between new landmarks: on a plain cloth they are cards."""
QUIET = 0.03
"""The share of the table that may be unsettled while landmarks are taken: an elbow, but no arm."""
LEAST_DRIFT = 0.001
"""Picture widths. A smaller shift cannot be told from the error in measuring it."""
SLIGHT = 0.003
"""Picture widths. A shift this small is believed only if it makes the table look more as it did."""
MOVED = 0.02
"""Picture widths, or about 2 cm: a shift that players should hear of."""
LARGEST_LAY = 4.0
"""Square card lengths: five cards side by side, with their shadows."""
WIDESPREAD = 0.1
"""The share of the table above which a change is more likely the camera's doing than a player's."""


class Lookout:
    def __init__(self, at: float, small: Picture, layout: Layout) -> None:
        self._marked = Plane.marked(layout, small)
        self._drift = Drift(small, layout.landmarks)
        self.plane = self._marked.shifted(self._drift.shift)
        self.miniature = miniature(small, self.plane)
        self.exposure = Exposure(self.miniature)
        self.changes = Changes(self.exposure.glance(self.miniature, None), in_sight(small, self.plane), at)
        self.arms = Arms(self.changes)
        self.blind = False
        """The light is off, and nothing is concluded until it is back."""
        self.lost = self._drift.lost
        """The view has changed past following."""
        self._sentry = Sentry()
        self._checked = self._renewed = at
        self._unproved: Array | None = None

    @property
    def camera_moved(self) -> bool:
        return self.lost or distance(self._drift.shift, np.eye(3)) > MOVED

    def is_arm(self, part: Change, card_size: float) -> bool:
        """Whether a change is plainly an arm, and so not cards that wait to be read."""
        large = area(part.where) > LARGEST_LAY * (card_size * WIDTH) ** 2
        return (part.at_edge and (part.moving or large)) or self.arms.lingers_at(part.where)

    def follow(self, at: float, small: Picture) -> None:
        changes = self.changes
        if not self._sentry.wakes(at, small, calm=self.blind or changes.calm):
            return
        self.miniature = seen = miniature(small, self.plane)
        glance = self.exposure.glance(seen, changes.settled)
        self.blind = self.exposure.gain > LIGHT_OFF and highlights(seen) < BLIND
        if self.blind:
            changes.parts = []
            return
        self.exposure.learn_noise(glance, changes.now)
        changes.follow(at, glance)
        self.arms.follow(at)
        if self._suspects_drift(at):
            self._check_drift(at, small)

    def _suspects_drift(self, at: float) -> bool:
        solid = [part for part in self.changes.parts if part.solid]
        ready = [part for part in solid if part.ready and not self.arms.lingers_at(part.where)]
        if not ready:
            return at - self._checked > DRIFT_EVERY * (2 if solid else 1)
        widespread = len(solid) >= 4 or area(self.changes.pending) > WIDESPREAD * self.changes.pending.size
        return widespread or not all(self.arms.passed_over(part.edges) for part in ready)

    def _check_drift(self, at: float, small: Picture) -> None:
        self._checked = at
        shift, unproved, self._unproved = self._drift.measure(small), self._unproved, None
        step = 0.0 if shift is None else distance(shift, self._drift.shift)
        if shift is not None and step > LEAST_DRIFT:
            repeated = unproved is not None and distance(shift, unproved) < SLIGHT
            if not self._try_shift(at, small, shift, on_trust=repeated and step > SLIGHT):
                self._unproved, shift = shift if step > SLIGHT else None, None
        quiet = area(self.changes.pending) < QUIET * self.changes.pending.size
        if quiet and self._unproved is None and (shift is None or at - self._renewed > RENEW_EVERY):
            self._renewed = at
            self._drift.start_afresh(shift)

    def _try_shift(self, at: float, small: Picture, shift: Array, on_trust: bool) -> bool:
        """Adopt the shift if it makes the table look more as it did: a patterned sleeve can mislead."""
        changes, plane = self.changes, self._marked.shifted(shift)
        seen, sight = miniature(small, plane), in_sight(small, plane)
        glance, shared = self.exposure.glance(seen, changes.settled), (sight & changes.sight).view(np.uint8)
        before, after = (
            cv2.norm(version.detail, changes.settled.detail, cv2.NORM_L2, shared)
            for version in (changes.now, glance)
        )
        if after >= before and not on_trust:
            return False
        self._drift.shift, self.plane, self.miniature, changes.now = shift, plane, seen, glance
        revealed = sight & ~changes.sight
        changes.set_sight(sight)
        changes.accept(revealed)
        self.arms.remember_bare(revealed)
        changes.follow(at, glance)
        return True
