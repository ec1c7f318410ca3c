"""One close look at the parts of the table that have changed and settled."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from vision.cards import Recogniser
from vision.facts import Box, Card, Picture
from vision.watching import glance
from vision.watching.gauge import Gauge
from vision.watching.lookout import Lookout
from vision.watching.plane import Flat, Patch
from vision.watching.shapes import Mask, blobs, box_round, centre, common, corners_of, grown, merged, share
from vision.watching.spread import SAME_PLACE, Sighting, Spread, nudges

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
GRAZED = 0.04
"""The share of a card that a change must overlap to matter to it."""
MARGIN = 0.1
"""Card lengths round a change that are read with it."""
TOUCHING, NEARBY = 6, 20
"""Glance pixels from a card: to an arm that may be holding it, and to the hand on that arm."""


@dataclass(frozen=True, slots=True)
class Reading:
    """Brings `spread` up to date from one full-size picture."""

    at: float
    picture: Picture
    flat: Flat
    recogniser: Recogniser
    gauge: Gauge
    spread: Spread
    lookout: Lookout

    def carry_out(self, settled: Mask, boxes: list[Box], unreadable: Mask) -> Mask:
        """Check the cards in `settled`, search `boxes` for more, and return what arms cover."""
        unsettled = self.lookout.changes.pending & ~settled
        missing = self._find_missing(settled)
        present = [seen for seen in self.spread.sightings if seen not in missing]
        boxes = boxes + [box_round(seen.card.corners) for seen in missing if not seen.card.sure]
        regions = merged(box_round(corners_of(box), MARGIN * self._card_length) for box in boxes)
        found = [seen for region in regions for seen in self._search(region, present)]
        found = [seen for seen in found if not self._put_off(seen, unsettled)]

        held = [seen for seen in present if seen.id is None]
        card_area = 0.65 * (self.gauge.likely * glance.WIDTH) ** 2
        arms = self.lookout.arms.find(self._ground(found + held), self._ground(self.spread.lying), card_area)
        self._weigh(found, held, arms, settled | unsettled)
        missing = [seen for seen in missing if not self._peeps_out(seen, present, found)]
        self._follow_nudges(missing, found)
        self._settle_renamed(missing, found)
        self.spread.sightings += found
        cover = arms | self._ground(seen for seen in found + held if seen.patience)
        self._drop_or_keep(missing, cover | unreadable, unsettled)
        return cover

    @property
    def _card_length(self) -> float:
        return self.gauge.likely * self.flat.width

    def _ground(self, sightings: Iterable[Sighting]) -> Mask:
        return self.flat.ground((seen.card for seen in sightings), self.lookout.changes.sight)

    def _patch_round(self, seen: Sighting) -> Patch:
        return self.flat.patch(self.picture, box_round(seen.card.corners, seen.length / 4))

    def _find_missing(self, settled: Mask) -> list[Sighting]:
        """An unsure card counts as missing too, to be read again in what may be a better view."""
        missing, box = [], self.flat.box_of(settled)
        for seen in self.spread.sightings:
            near = common(box_round(seen.card.corners), box)
            touched = near and share(settled, self._ground([seen])) > GRAZED
            suspect = touched or seen.hidden or seen.id is None
            if (touched and not seen.card.sure) or (suspect and not self._confirm(seen)):
                missing.append(seen)
        return missing

    def _confirm(self, seen: Sighting) -> bool:
        patch = self._patch_round(seen)
        card = self.recogniser.still_there(patch.picture, patch.inward(seen.card))
        if card:
            seen.card, seen.hidden = patch.outward(card), False
            if seen.card.sure:
                seen.look = patch.straightened(seen.card)
        return card is not None

    def _search(self, box: Box, present: list[Sighting]) -> list[Sighting]:
        patch = self.flat.patch(self.picture, box_round(corners_of(box), self._card_length))
        if not (inside := common(box, patch.box)):
            return []
        left, top = patch.box[:2]
        region = (inside[0] - left, inside[1] - top, inside[2] - left, inside[3] - top)
        near = [seen for seen in present if common(box_round(seen.card.corners), patch.box)]
        known = [patch.inward(seen.card) for seen in near]
        length = self._card_length if self.gauge.known else None
        cards = self.recogniser.read(patch.picture, region, length, known)
        if length and not self.gauge.confirmed and not any(card.sure for card in cards + known):
            cards = self.recogniser.read(patch.picture, region, None, known) or cards
        return [
            Sighting(card, patch.straightened(card))
            for card in map(patch.outward, cards)
            if self._on_table(card) and not any(seen.is_repeated_by(card) for seen in near)
        ]

    def _on_table(self, card: Card) -> bool:
        return all(0 <= value <= 1 for value in centre(self.flat.in_units(card.corners)))

    def _put_off(self, seen: Sighting, unsettled: Mask) -> bool:
        """Leave a card for a later reading if something is moving over it."""
        changes, ground = self.lookout.changes, self._ground([seen])
        if share(unsettled & (changes.stirred >= self.at), ground) <= GRAZED:
            return False
        changes.doubt(self.at, ground)
        return True

    def _weigh(self, found: list[Sighting], held: list[Sighting], arms: Mask, changed: Mask) -> None:
        """Judge which cards are in a hand, by their size and by what they touch."""
        near_arms = grown(arms, TOUCHING)
        arm_is_new = share(changed, arms & grown(self._ground(found), NEARBY)) > COVERED
        grounds = {seen: self._ground([seen]) for seen in found + held}
        for group in blobs(grown(self._ground(grounds), 1)):
            in_hand, at_edge = (group & near_arms).any(), (group & self.lookout.changes.rim).any()
            for seen in (seen for seen, ground in grounds.items() if (group & ground).any()):
                swelling = self.gauge.swelling(seen.card, self.flat)
                brought = seen in found and bool(self.lookout.arms.passed_over(grounds[seen]))
                # An elbow that lay there before another arm brought the card is not holding it.
                gripped = in_hand and (arm_is_new or not brought)
                if (in_hand and swelling > RAISED_IN_HAND) or (at_edge and swelling > RAISED):
                    seen.patience = math.inf
                else:
                    seen.patience = PATIENCE if gripped or swelling > RAISED else 0.0
                if brought:
                    seen.reach = self.lookout.arms.reach(grounds[seen])

    def _peeps_out(self, seen: Sighting, present: list[Sighting], found: list[Sighting]) -> bool:
        """Whether a lying card is where it was, though too little of it shows to be read."""
        if seen.id is None or any(seen.distance_to(new.card) < SAME_PLACE for new in found):
            return False
        neighbours = [other.card.corners for other in present + found if seen.distance_to(other.card) < 1.3]
        if seen.shows_in(self._patch_round(seen), neighbours) < PARTLY_SHOWS:
            return False
        seen.hidden = False
        return True

    def _follow_nudges(self, missing: list[Sighting], found: list[Sighting]) -> None:
        lying = [seen for seen in missing if seen.id is not None]
        for old, new in nudges(lying, [seen for seen in found if seen.patience < math.inf]):
            old.move_to(new)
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
        for seen in missing:
            ground = self._ground([seen])
            if seen.id and share(unsettled, ground) > COVERED:
                self.lookout.changes.doubt(self.at, ground)
            elif seen.id and share(cover, ground) > COVERED:
                seen.hidden = True
            else:
                self.spread.sightings.remove(seen)
