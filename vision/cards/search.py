"""Finds where taught faces lie in a scene, leaving the verdict on each for later."""

from collections.abc import Sequence

import numpy as np

from vision.cards.fans import busy_side, next_in_fan, showing_side
from vision.cards.flat import HEIGHT, SPOTS, UPSIDE_DOWN, WIDTH, Array, Pose, Pyramid, length, project, rigid
from vision.cards.gallery import Gallery
from vision.cards.index import Index, Marks, Matches
from vision.cards.sightings import Sighting
from vision.cards.spotting import fit_face, is_cloth, refit_face
from vision.cards.votes import Votes

LEAST_EVIDENCE = 0.12
"""The share of a face's print that must agree where no other card covers it. Chance gives less."""
LIKELY, SOLID, CLEAR = 0.4, 0.5, 0.9
"""Shares of the showing print that agree: on what may be a card, is some card, and is past improving."""
SAME_CARD, SAME_CARD_ASKEW = 0.88, 0.78
"""The overlap from which two sightings are of one card: as a rule, and when one was fitted from the other."""
CLOSE_RIVAL = 0.6
"""Of the best correlation of thumbnails. Faces above it are compared closely."""
RIVALS = 4
"""The faces that are compared closely with one card, unless the best of them has other inks."""
INKS_COST, MOST_FOR_INKS = 3, 0.5
"""The share of its worth that a face loses for each unit by which its inks miss, and the most it can."""
SIZE_SLACK = 1.25
"""The factor by which one feature may misjudge a card's size."""
ENOUGH_CLEAR_CARDS, SIZE_SPREAD = 4, 1.5
"""Once this many cards are clear, the rest are taken to be within this factor of their sizes."""
FEW_MARKS, FAINT_COPY = 60, 0.3
"""Of more marks beside a card, those under this share of its contrast are the table's grain."""
TIGHT_FAN = 0.42
"""The share of a card's print that shows in a fan so tight that features may not find the next."""
LOOKS_PER_CARD = 5
"""Looks for copies that each card found may lead to: more than any set has cards."""
EMPTY_BINS_PER_TRY = 8
"""Gatherings of votes that may give no pose, for each pose that may come to nothing."""
BORDER_GROWTHS = (1.0, 1.1)
"""A shape may be a card's edge, or a frame printed just inside it."""
RESEMBLES = 0.22
"""The correlation of thumbnails that is worth a fit. Unrelated pictures seldom reach it."""
FAN_REACH = 0.8 * WIDTH
"""Flat pixels round a card in which the next of a fan shows."""


class CardSearch:
    """One search of one picture. It gathers `sightings`, keeping the best face for each card found."""

    def __init__(
        self, pyramid: Pyramid, gallery: Gallery, index: Index, lengths: tuple[float, float]
    ) -> None:
        """`lengths` bound a card's long side, in pixels."""
        self.sightings: list[Sighting] = []
        self._pyramid = pyramid
        self._gallery = gallery
        self._index = index
        self._lengths = lengths
        self._looked_beside: list[Sighting] = []

    def likely(self) -> list[Sighting]:
        return [one for one in self.sightings if one.is_anchored and self._fit(one) > LIKELY]

    def follow(self, marks: Marks, most_failures: int) -> Marks:
        """Find the cards that `marks` point to, and return the marks that are left unexplained.

        A round ends when `most_failures` poses in a row have come to nothing.
        """
        every = marks
        marks = self.unexplained(marks)
        # The best third finds most cards, whose other marks then need no matching.
        for share, tries in (3, most_failures // 3), (1, most_failures):
            before = list(self.sightings)
            some = marks.only(slice(len(marks) // share))
            self._try(some, self._index.match(some, self._sizes_to_match()), 3, tries)
            marks = self._without_grain(self.unexplained(marks, before), every)
        return self._copies(marks, every)

    def try_borders(self, poses: Sequence[Pose], most: int) -> None:
        """Try the face that each unexplained shape most resembles, for at most `most` shapes."""
        for pose in poses:
            if any(one.explains(project(pose, SPOTS[::29])).mean() > 0.7 for one in self.sightings):
                continue
            if (most := most - 1) < 0:
                return
            guesses = []
            for growth in BORDER_GROWTHS:
                grown = pose @ rigid((1 - growth) / 2 * complex(WIDTH, HEIGHT), growth)
                for number, upside_down, score in self._gallery.resembling(self._pyramid.flat_colour(grown))[
                    :1
                ]:
                    guesses.append((score, number, grown @ UPSIDE_DOWN if upside_down else grown))
            score, number, pose = max(guesses, key=lambda guess: guess[0])
            if score > RESEMBLES and (
                found := fit_face(self._pyramid, self._gallery.pattern(number), pose, pose)
            ):
                self._consider(found)

    def unexplained(self, marks: Marks, already: Sequence[Sighting] = ()) -> Marks:
        places = marks.xy
        left = np.ones(len(marks), bool)
        for sighting in self.sightings:
            if sighting not in already:
                left &= ~sighting.explains(places)
        return marks.only(left)

    def settle(self) -> None:
        """Fit doubtful cards again now that their neighbours are known, and drop those explained away."""
        clear = self._clear()
        for sighting in sorted(self.sightings, key=lambda one: float(one.merit.sum())):
            others = [one for one in self.sightings if one is not sighting]
            if sighting.evidence(sighting.shown(others)) < LEAST_EVIDENCE:
                self.sightings = others
            elif not sighting.known and _is_doubtful(sighting, sighting.in_view):
                covers = [one for one in self.covers() if one is not sighting]
                if _is_doubtful(sighting, sighting.shown(covers)):
                    model = min(clear, key=lambda one: abs(one.centre - sighting.centre), default=None)
                    self.sightings = [*others, self._refit_doubtful(sighting, model, covers)]

    def _refit_doubtful(
        self, sighting: Sighting, model: Sighting | None, covers: Sequence[Sighting]
    ) -> Sighting:
        """A wrong face fits askew, so that the right one may show only from a better pose."""
        best = refit_face(self._pyramid, sighting, model, covers)
        shown = best.shown(covers)
        if best.fit(shown) <= LIKELY or not _is_doubtful(best, shown):
            return best
        return _best_of([best, *self._look_alikes(best, shown, thoroughly=True)], covers)

    def covers(self) -> list[Sighting]:
        """The sightings that are surely some card. No other may excuse a clash by covering it."""
        return [one for one in self.sightings if one.known or self._fit(one) > SOLID]

    def _clear(self) -> list[Sighting]:
        return [one for one in self.sightings if one.fit(one.in_view) > CLEAR]

    def _without_grain(self, marks: Marks, every: Marks) -> Marks:
        """Once a tableful of cards is clear, marks far fainter than the faintest card's are the table's."""
        places, clear = every.xy, self._clear()
        if len(clear) < ENOUGH_CLEAR_CARDS:
            return marks
        contrasts = [on_card.strong for one in clear if len(on_card := every.only(one.holds(places)))]
        if len(contrasts) < ENOUGH_CLEAR_CARDS:
            return marks
        return marks.only(marks.strengths > FAINT_COPY * min(contrasts))

    def _sizes_to_match(self) -> tuple[float, float]:
        shortest, longest = self._lengths
        clear = [length(one.pose) for one in self._clear()]
        if len(clear) >= ENOUGH_CLEAR_CARDS:
            shortest, longest = (
                max(shortest, min(clear) / SIZE_SPREAD),
                min(longest, max(clear) * SIZE_SPREAD),
            )
        return shortest / SIZE_SLACK, longest * SIZE_SLACK

    def _fit(self, sighting: Sighting) -> float:
        return sighting.fit(sighting.shown(self.sightings))

    def _copies(self, marks: Marks, every: Marks) -> Marks:
        """Look beside each card for more of its face, of which a fan may show only a strip."""
        looked: list[Sighting] = []
        # Ill-fitting faces can take each other's place for ever.
        for _ in range(LOOKS_PER_CARD * len(self.sightings)):
            sighting = next((one for one in self.sightings if one not in looked), None)
            if sighting is None:
                break
            looked.append(sighting)
            if self._fit(sighting) < LIKELY:
                continue
            before, size = list(self.sightings), length(sighting.pose)
            near = marks.only(sighting.holds(marks.xy, FAN_REACH))
            if sighting in self._looked_beside and not len(near):
                continue
            self._looked_beside.append(sighting)
            if len(near) > 1:
                contrast = every.only(sighting.holds(every.xy)).strong
                if len(near) > FEW_MARKS:
                    near = near.only(near.strengths > FAINT_COPY * contrast)
                number = self._gallery.faces.index(sighting.face)
                self._try(
                    near, self._index.match_face(near, number, (size / SIZE_SLACK, size * SIZE_SLACK)), 2, 1
                )
                near = self.unexplained(near.only(near.strengths > FAINT_COPY * contrast), before)
            self._try_strip(sighting, near)
            marks = self.unexplained(marks, before)
        return marks

    def _try_strip(self, sighting: Sighting, near: Marks) -> None:
        """Look for one more of a face: at the end of a tight fan, in a gap in it, or by a lone card."""
        copies = [one for one in self.sightings if one.face is sighting.face]
        overlapping = [one for one in copies if one is not sighting and one.overlap(sighting)]
        if not overlapping:
            side = busy_side(sighting, near.xy) if sighting.is_anchored else None
        elif sighting.evidence(sighting.shown(overlapping)) > TIGHT_FAN:
            side = None
        else:
            lowest = all(one.shown([sighting]) is one.in_view for one in overlapping)
            side = showing_side(sighting) if lowest or self._fit(sighting) < CLEAR else None
        pose = None if side is None else next_in_fan(self._pyramid, sighting, side, copies)
        if pose is not None and (
            found := fit_face(self._pyramid, sighting.pattern, pose, pose, self.sightings)
        ):
            self._consider(found)

    def _try(self, marks: Marks, matches: Matches | None, fewest: int, most_failures: int) -> None:
        if matches is None:
            return
        unexplained = np.ones(len(marks), bool)
        failures = 0
        for number, poses in Votes(
            matches, self._gallery.faces, unexplained, fewest, EMPTY_BINS_PER_TRY * (1 + most_failures)
        ):
            sighting = fit_face(self._pyramid, self._gallery.pattern(number), *poses, self.sightings)
            kept = self._consider(sighting) if sighting else None
            if kept:
                unexplained &= ~kept.explains(marks.xy)
            if kept and self._fit(kept) > LIKELY:
                failures = 0
            elif (failures := failures + 1) > most_failures:
                break

    def _consider(self, sighting: Sighting) -> Sighting | None:
        """Keep a sighting, or that of a face which fits its place better, if it explains something new."""
        if not self._lengths[0] < length(sighting.pose) < self._lengths[1]:
            return None
        same = [other for other in self.sightings if sighting.overlap(other) > SAME_CARD]
        others = [other for other in self.sightings if other not in same]
        shown = sighting.shown(others)
        if sighting.evidence(shown) < LEAST_EVIDENCE or is_cloth(self._pyramid, sighting):
            return None
        contenders = [*same, sighting]
        if all(sighting.worth(others) > other.worth(others) + 1 for other in same):
            contenders += self._look_alikes(sighting, shown)
        best = _best_of(contenders, others)
        best.known = any(one.known and one.face.name == best.face.name for one in same)
        self.sightings = [*others, best]
        return None if best in same else best

    def _look_alikes(self, sighting: Sighting, shown: Array, thoroughly: bool = False) -> list[Sighting]:
        alike = self._gallery.resembling(sighting.seen.flat, sighting.face.breadth, shown)
        found: list[Sighting] = []
        for rank, (number, upside_down, score) in enumerate(alike):
            if score < CLOSE_RIVAL * alike[0][2]:
                break
            # A family may have many faces with the same lines, and a thumbnail shows little of their inks.
            if rank >= RIVALS and max([sighting, *found], key=_score).inks.is_slight:
                break
            if self._gallery.faces[number] is sighting.face and not upside_down:
                continue
            pose = sighting.pose @ UPSIDE_DOWN if upside_down else sighting.pose
            rival = fit_face(self._pyramid, self._gallery.pattern(number), pose, pose if thoroughly else None)
            if rival and rival.overlap(sighting) > SAME_CARD_ASKEW:
                found.append(rival)
        return found


def _is_doubtful(sighting: Sighting, shown: Array) -> bool:
    return sighting.fit(shown) < CLEAR or not sighting.inks.is_slight


def _score(sighting: Sighting, covers: Sequence[Sighting] = ()) -> float:
    worth = sighting.worth(covers)
    return worth - max(worth, 0) * min(MOST_FOR_INKS, INKS_COST * sum(sighting.inks))


def _best_of(contenders: Sequence[Sighting], covers: Sequence[Sighting]) -> Sighting:
    """The best sighting of one card, with all the rest as its rivals. The first wins a near tie."""
    if len(contenders) == 1:
        return contenders[0]
    best = max(contenders, key=lambda one: _score(one, covers) + (one is contenders[0]))
    rest = dict.fromkeys(other for one in contenders for other in (one, *one.rivals) if other is not best)
    for one in contenders:
        one.rivals = []
    best.rivals = sorted(rest, key=lambda one: -one.worth(covers))[: 2 * RIVALS]
    return best
