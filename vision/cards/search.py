"""Finds where taught faces lie in a scene, leaving the verdict on each for later."""

import numpy as np

from vision.cards.features import Features
from vision.cards.fitting import is_card_shaped
from vision.cards.flat import UPSIDE_DOWN, Pose, Scene, length
from vision.cards.gallery import Gallery
from vision.cards.index import Index
from vision.cards.sightings import Sighting
from vision.cards.votes import Votes

PROMISING = 0.17
"""The share of a face's print that must roughly agree for a close look. Chance gives about a tenth."""
LEAST_EVIDENCE = 0.12
"""The share of a face's print that must agree where no other card covers it."""
SAME_CARD = 0.88
"""The overlap from which two sightings are of one card."""
CLOSE_RIVAL = 0.6
"""Of the best correlation at a glance. Faces above it are compared closely."""
RIVALS = 3


class Search:
    def __init__(self, scene: Scene, gallery: Gallery, index: Index, lengths: tuple[float, float]) -> None:
        self.scene = scene
        self.sightings: list[Sighting] = []
        self._gallery = gallery
        self._index = index
        self._lengths = lengths

    def follow(self, features: Features, patience: int) -> None:
        """Try the poses that `features` vote for, until `patience` of them in a row have come to nothing."""
        shortest, longest = self._lengths
        matches = self._index.match(features, (shortest / 1.2, longest * 1.2))
        if matches is None:
            return
        points = np.column_stack([features.places.real, features.places.imag])
        unexplained = np.ones(len(features), bool)
        failures = 0
        for number, pose in Votes(matches, self._gallery.faces, unexplained):
            sighting = self.sight(number, pose)
            if sighting and (kept := self._consider(sighting)):
                failures = 0
                unexplained &= ~(kept.holds(points) & (kept.at(kept.comparison.clash, points) < 0.3))
            elif (failures := failures + 1) > patience:
                break

    def sight(self, number: int, pose: Pose) -> Sighting | None:
        """Fit a face near a pose."""
        if not is_card_shaped(pose):
            return None
        pattern = self._gallery.pattern(number)
        pose, share = pattern.rough.fit(self.scene, pose, 8, hopeless=0.8 * PROMISING)
        if share < PROMISING:
            return None
        pose, share = pattern.fine.fit(self.scene, pose, 4)
        if not share or not self._lengths[0] < length(pose) < self._lengths[1]:
            return None
        return Sighting(self.scene, pattern, pose)

    def _consider(self, sighting: Sighting) -> Sighting | None:
        """Keep a sighting, or that of a face which fits its place better, if it explains something new."""
        same = [other for other in self.sightings if sighting.overlap(other) > SAME_CARD]
        others = [other for other in self.sightings if other not in same]
        shown = sighting.shown(others)
        if _evidence(sighting, shown) < LEAST_EVIDENCE:
            return None
        contenders = [*same, sighting]
        if not same or sighting.merit[shown].sum() > same[0].merit[shown].sum():
            contenders += self._look_alikes(sighting, shown)
        contenders += [rival for other in same for rival in other.rivals]
        best, *rest = sorted(contenders, key=lambda one: -float(one.merit[one.shown(others)].sum()))
        best.rivals = rest
        self.sightings = [*others, best]
        return None if best in same else best

    def _look_alikes(self, sighting: Sighting, shown) -> list[Sighting]:
        alike = self._gallery.resembling(sighting.seen.flat, sighting.face.breadth, shown)
        found: list[Sighting] = []
        for number, upside_down, score in alike[: RIVALS + 1]:
            if score < CLOSE_RIVAL * alike[0][2]:
                break
            if self._gallery.faces[number] is sighting.face and not upside_down:
                continue
            rival = self.sight(number, sighting.pose @ UPSIDE_DOWN if upside_down else sighting.pose)
            if rival and rival.overlap(sighting) > SAME_CARD:
                found.append(rival)
        return found

    def settle(self) -> None:
        """Drop the sightings that later ones have explained away, the weakest first."""
        for sighting in sorted(self.sightings, key=lambda one: float(one.merit.sum())):
            if _evidence(sighting, sighting.shown(self.sightings)) < LEAST_EVIDENCE:
                self.sightings.remove(sighting)


def _evidence(sighting: Sighting, shown) -> float:
    comparison = sighting.comparison
    return float(comparison.agreement[shown].sum() / (comparison.detail.sum() + 1e-6))
