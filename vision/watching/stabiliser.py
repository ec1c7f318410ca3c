"""Turns each frame into a miniature that lines up with the last, though light or camera may shift."""

import math
from functools import partial

import numpy as np

from vision.facts import Picture
from vision.layout import Layout
from vision.watching.advice import LIGHT_OFF, highlights
from vision.watching.background import Background
from vision.watching.drift import WIDTH, Landmarks, distance
from vision.watching.exposure import OTHER_LIGHT, ExposureTracker
from vision.watching.miniature import Miniature, draw_miniature, flat_miniature, in_sight
from vision.watching.plane import Plane
from vision.watching.shapes import Mask, grown
from vision.watching.slip import displaced_share, measure_slip
from vision.watching.worker import Worker

BUMP_SHARE = 0.4
"""The share of the table's edges that must be out of place for it to be the camera's doing, not an arm's."""
RETRY, SHAKING = 0.3, 1.5
"""Seconds: between searches for a table that is out of place, and for which a bump may shake the camera."""
MOVED = 0.02
"""Picture widths, or about 2 cm: a shift that players should hear of."""


class Stabiliser:
    """Corrects small slips of the camera in every frame, and has the table searched for after a bump."""

    def __init__(self, at: float, small: Picture, layout: Layout, worker: Worker) -> None:
        self._marked = self.plane = Plane.marked(layout, small)
        self._small, self._worker = small, worker
        self.lost = False
        """The view has changed past following."""
        if marked := Landmarks.decode(layout.landmarks):
            shift = marked.shift_to(Landmarks.find(small))
            self.lost = shift is None and marked.has_enough_edges
            if shift is not None and distance(shift, np.eye(3)) > 1 / WIDTH:
                self.plane = self._marked.shifted(shift)
        self.exposure, flat = ExposureTracker(), flat_miniature(self.plane)
        self.picture = draw_miniature(small, flat)
        """The last miniature, in the camera's own light."""
        self.background = Background(at, self.exposure.even(self.picture), in_sight(small, flat))
        self.bumped_at = -math.inf
        """When the last bump that has been followed was noticed."""
        self._steady = small, self.plane, self.background.table
        """The last frame in which the table's place was known, that place, and how the table looked."""
        self._bumped = self._searched = -math.inf
        self.searching_since = math.inf
        """While the table is being searched for, when it was displaced. All motion may be the camera."""

    @property
    def moved(self) -> bool:
        return self.lost or max(map(math.dist, self.plane.corners, self._marked.corners)) > MOVED

    def follow(self, at: float, small: Picture) -> Miniature | None:
        """None while the light is off."""
        background, self._small = self.background, small
        now, clear = self._miniature(self.plane), background.sight & ~grown(background.foreground, 2)
        # Without such a fall, a dark picture is only a black cloth with nothing on it.
        if self.exposure.gain > OTHER_LIGHT and highlights(self.picture) < LIGHT_OFF:
            return None
        if (step := measure_slip(now, background.table, clear)) is not None:
            self._set_plane(Plane(self.plane.to_picture @ step, self.plane.aspect))
            now = self._miniature(self.plane)
        if self._looks_for_bump(at, now, clear):
            now = self._miniature(self.plane)
        self.exposure.learn_noise(now, background.now)
        return now

    def _miniature(self, plane: Plane) -> Miniature:
        background = self.background
        self.picture = draw_miniature(self._small, flat_miniature(plane))
        return self.exposure.even(self.picture, background.table, background.sight & ~background.foreground)

    def _set_plane(self, plane: Plane) -> None:
        self.plane = plane
        self.background.set_sight(in_sight(self._small, flat_miniature(plane)))

    def _looks_for_bump(self, at: float, now: Miniature, clear: Mask) -> bool:
        table = self.background.table
        if displaced_share(now, table, clear) >= BUMP_SHARE:
            self._bumped = at
        if self.searching_since < math.inf:
            self._bumped = at
        elif at - self._bumped > SHAKING or displaced_share(now, table) < BUMP_SHARE:
            self._steady = self._small, self.plane, table
        elif at - self._searched >= RETRY:
            self.searching_since = at
            self._searched, (before, plane, table) = at, self._steady
            self._worker.start(
                partial(_find_table, before, plane, self._small), partial(self._adopt_plane, table)
            )
            return True
        return False

    def _adopt_plane(self, table: Miniature, plane: Plane | None) -> None:
        """Adopt it if the table then looks as it did: a patterned sleeve can mislead."""
        if plane and displaced_share(self._miniature(plane), table) < BUMP_SHARE <= displaced_share(
            self._miniature(self.plane), table
        ):
            self.background.restore(table)
            self._set_plane(plane)
            self.bumped_at = self.searching_since
        self.searching_since = math.inf


def _find_table(before: Picture, plane: Plane, now: Picture) -> Plane | None:
    shift = Landmarks.find(before).shift_to(Landmarks.find(now))
    return None if shift is None else plane.shifted(shift)
