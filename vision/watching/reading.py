"""One close look at the parts of the table that have changed and settled."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from vision.cards import Recogniser
from vision.facts import Box, Card, Picture
from vision.watching import glance
from vision.watching.arms import Arms
from vision.watching.changes import Changes
from vision.watching.plane import Patch, Plane
from vision.watching.shapes import (
    Mask,
    blobs,
    box_round,
    centre,
    common,
    corners_of,
    filled,
    grown,
    merged,
    share,
)
from vision.watching.spread import SAME_PLACE, CardSize, Sighting, Spread

RAISED_IN_HAND = 1.06
"""Card lengths. A card in a hand that looks this large is some 5 cm above the table."""
RAISED = 1.12
"""The same with no hand in sight, allowing for a lens that swells the middle of its picture."""
PATIENCE = 5.0
"""Seconds. Nobody holds a card in the air for this long without a tremble."""
PARTLY_SHOWS = 0.25
"""The share of a card that must look as it did, for it to be lying there under something."""
COVERED = 0.15
"""The share of a card that an arm or glare must cover, to be why it cannot be found."""
MARGIN = 0.1
"""Card lengths round a change that are read with it."""


@dataclass(frozen=True, slots=True)
class Reading:
    """Brings `spread` up to date from one full-size picture."""

    at: float
    picture: Picture
    plane: Plane
    width: int
    recogniser: Recogniser
    size: CardSize
    spread: Spread
    changes: Changes
    arms: Arms

    def carry_out(self, settled: Mask, boxes: list[Box], unreadable: Mask) -> Mask:
        """Check the cards in `settled`, search `boxes` for more, and return what arms cover."""
        touched = [seen for seen in self.spread.sightings if share(settled, self.ground([seen])) > 0.03]
        suspects = [
            seen for seen in self.spread.sightings if seen in touched or seen.hidden or seen.id is None
        ]
        # A card that was not sure is read again from scratch, as the view may now be better.
        again = [seen for seen in touched if not seen.card.sure]
        missing = again + [seen for seen in suspects if seen not in again and not self._confirm(seen)]
        boxes = [*boxes, *(box_round(seen.card.corners) for seen in again)]
        margin = MARGIN * self._card_length
        present = [seen for seen in self.spread.sightings if seen not in missing]
        found = [
            seen
            for box in merged(box_round(corners_of(box), margin) for box in boxes)
            for seen in self._search(box, present)
        ]
        restless = self.changes.pending & ~settled & (self.changes.stirred > self.at - 0.1)
        found = [seen for seen in found if not self._put_off(seen, restless)]

        held = [seen for seen in present if seen.id is None]
        lying = [seen for seen in self.spread.sightings if seen.id is not None]
        card_area = 0.65 * (self.size.likely * glance.WIDTH) ** 2
        arms = self.arms.find(self.ground(found + held), self.ground(lying), card_area)
        self._weigh(found, held, arms, settled)
        self._follow_nudges(missing, found)
        self._settle_renamed(missing, found)
        self.spread.sightings += found
        cover = arms | self.ground(seen for seen in found + held if seen.id is None and seen.patience)
        self._drop_or_keep(missing, cover | unreadable, self.changes.pending & ~settled)
        return cover

    def ground(self, sightings: Iterable[Sighting]) -> Mask:
        quads = (seen.card.corners for seen in sightings)
        return filled(self.changes.sight.shape, quads, glance.WIDTH / self.width)

    @property
    def _card_length(self) -> float:
        return self.size.likely * self.width

    def _patch_round(self, seen: Sighting) -> Patch:
        return self.plane.patch(self.picture, self.width, box_round(seen.card.corners, 0.25 * seen.length))

    def _confirm(self, seen: Sighting) -> bool:
        patch = self._patch_round(seen)
        card = self.recogniser.still_there(patch.picture, patch.inward(seen.card))
        if card:
            seen.card, seen.hidden = patch.outward(card), False
            if seen.card.sure:
                seen.look = patch.straightened(seen.card)
        return card is not None

    def _search(self, box: Box, present: list[Sighting]) -> list[Sighting]:
        patch = self.plane.patch(self.picture, self.width, box_round(corners_of(box), self._card_length))
        if not (inside := common(box, patch.box)):
            return []
        left, top = patch.box[:2]
        region = (inside[0] - left, inside[1] - top, inside[2] - left, inside[3] - top)
        known = [
            patch.inward(seen.card) for seen in present if common(box_round(seen.card.corners), patch.box)
        ]
        length = self._card_length if self.size.known else None
        cards = self.recogniser.read(patch.picture, region, length, known)
        if length and not self.size.confirmed and not any(card.sure for card in cards + known):
            cards = self.recogniser.read(patch.picture, region, None, known) or cards
        return [
            Sighting(card, patch.straightened(card))
            for card in map(patch.outward, cards)
            if self._on_table(card) and not any(_repeats(card, seen) for seen in present)
        ]

    def _on_table(self, card: Card) -> bool:
        return all(0 <= value <= 1 for value in centre(self.plane.in_units(card.corners, self.width)))

    def _put_off(self, seen: Sighting, restless: Mask) -> bool:
        """Leave a card for a later reading if something is moving over it."""
        ground = self.ground([seen])
        if share(restless, ground) <= 0.05:
            return False
        self.changes.doubt(self.at, ground)
        return True

    def _weigh(self, found: list[Sighting], held: list[Sighting], arms: Mask, settled: Mask) -> None:
        """Judge which cards are in a hand, by their size and by what they touch."""
        near_arms = grown(arms, 6)
        arm_is_new = share(settled | self.changes.pending, arms & grown(self.ground(found), 20)) > 0.2
        for group in blobs(grown(self.ground(found + held), 1)):
            members = [seen for seen in found + held if (group & self.ground([seen])).any()]
            in_hand, at_edge = (group & near_arms).any(), (group & self.changes.rim).any()
            for seen in members:
                ground = self.ground([seen])
                swelling = seen.length / self._card_length if self.size.known else 1.0
                # An elbow that lay there before another arm brought the card is not holding it.
                beside_elbow = seen in found and not arm_is_new and bool(self.arms.passed_over(ground))
                if (in_hand and swelling > RAISED_IN_HAND) or (at_edge and swelling > RAISED):
                    seen.patience = math.inf
                else:
                    seen.patience = PATIENCE if (in_hand and not beside_elbow) or swelling > RAISED else 0.0
                if seen in found:
                    seen.reach = self.arms.reach(ground)

    def _follow_nudges(self, missing: list[Sighting], found: list[Sighting]) -> None:
        lying = [seen for seen in missing if seen.id is not None]
        for old, new in self.spread.pair(lying, [seen for seen in found if seen.patience < math.inf]):
            self.spread.move(old, new)
            missing.remove(old)
            found.remove(new)

    def _settle_renamed(self, missing: list[Sighting], found: list[Sighting]) -> None:
        """Deal with finds that lie exactly where a card of another name did."""
        for new in list(found):
            old = next((old for old in missing if old.id and old.distance_to(new.card) < SAME_PLACE), None)
            if old is None or new.patience:
                continue
            if old.shows_in(self._patch_round(old)) < 2 * PARTLY_SHOWS or (old.card.sure and new.card.sure):
                self.spread.sightings.remove(old)
            else:
                found.remove(new)
                if not old.card.sure:
                    old.card, old.look = new.card, new.look
            missing.remove(old)

    def _drop_or_keep(self, missing: list[Sighting], cover: Mask, unsettled: Mask) -> None:
        others = [seen for seen in self.spread.sightings if seen not in missing]
        for seen in missing:
            ground = self.ground([seen])
            neighbours = [other.card.corners for other in others if seen.distance_to(other.card) < 1.3]
            if seen.id is None:
                self.spread.sightings.remove(seen)
            elif share(unsettled, ground) > COVERED:
                self.changes.doubt(self.at, ground)
            elif seen.shows_in(self._patch_round(seen), neighbours) >= PARTLY_SHOWS:
                seen.hidden = False
            elif share(cover, ground) > COVERED:
                seen.hidden = True
            else:
                self.spread.sightings.remove(seen)


def _repeats(card: Card, seen: Sighting) -> bool:
    reach = max(map(math.dist, card.corners, seen.card.corners))
    return card.face == seen.card.face and reach < 0.06 * seen.length
