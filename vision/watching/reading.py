"""One close look at the parts of the table that have changed and settled."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

import numpy as np

from vision.cards import Recogniser
from vision.facts import Box, Card, Picture
from vision.watching import glance
from vision.watching.gauge import Gauge
from vision.watching.holding import follow_trembling, weigh
from vision.watching.lookout import Lookout
from vision.watching.plane import Flat, Patch
from vision.watching.shapes import Mask, box_round, centre, common, corners_of, merged, share, sides
from vision.watching.spread import NUDGE, SAME_PLACE, Sighting, Spread, nudges

PARTLY_SHOWS = 0.25
"""The share of a card that must look as it did, for it to be lying there under something."""
PLAINLY_SHOWS = 0.7
"""The same, when a card of its face has turned up close by, and may be this one nudged."""
COVERED = 0.15
"""The share of a card that an arm or glare must cover, to be why it cannot be found."""
CLOTH_SHOWS = 0.85
"""The share of a card's place that must look like the bare cloth, for it to be gone beyond doubt."""
ENOUGH_TO_TELL = 0.4
"""The share of a card's place that must be in view for that."""
SAME_SHAPE = 0.04
"""The share by which a side of a card may differ between two fits."""
OTHER_SIZE = 0.15
"""The share by which cards may differ from the size that was searched for, with none overlooked."""
GRAZED = 0.04
"""The share of a card that a change must overlap to matter to it."""
MARGIN, SURROUNDINGS = 0.1, 0.7
"""Card lengths round a change: that are searched with it, and into which a card found there may reach."""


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
        touched = self._touched(settled)
        missing = [seen for seen in self.spread.sightings if self._is_missing(seen, seen in touched)]
        present = [seen for seen in self.spread.sightings if seen not in missing]
        boxes = boxes + [box_round(seen.card.corners) for seen in missing if seen in touched]
        regions = merged(box_round(corners_of(box), MARGIN * self._card_length) for box in boxes)
        found = [seen for region in regions for seen in self._search(region, present)]
        found = [seen for seen in found if not self._put_off(seen, unsettled)]
        for seen in found:
            seen.reach = self.lookout.arms.reach(self._ground([seen]))
            seen.follows_held = any(not old.id and old.distance_to(seen.card) < NUDGE for old in missing)

        new = found + [seen for seen in present if seen.id is None]
        card_area = 0.65 * (self.gauge.likely * glance.WIDTH) ** 2
        arms = self.lookout.arms.find(self._ground(new), self._ground(self.spread.lying), card_area)
        weigh(self.at, new, self.flat, self.gauge, self.lookout)
        missing = [seen for seen in missing if not self._peeps_out(seen, present, found)]
        self._follow_nudges(missing, found)
        self._settle_renamed(missing, found)
        self.spread.sightings += found
        held = self._ground(seen for seen in new if seen.patience and seen in self.spread.sightings)
        cover = arms | self.lookout.arms.joined_to(held)
        self._drop_or_keep(missing, cover | unreadable, unsettled)
        return cover

    def review_held(self) -> None:
        """See whether the cards that may be in a hand still may be."""
        held = self.spread.held
        weigh(self.at, held, self.flat, self.gauge, self.lookout)
        follow_trembling(self.at, held, self.flat, self.lookout.changes.sight, self._confirm)

    @property
    def _card_length(self) -> float:
        return self.gauge.likely * self.flat.width

    def _ground(self, sightings: Iterable[Sighting]) -> Mask:
        return self.flat.ground((seen.card for seen in sightings), self.lookout.changes.sight)

    def _patch_round(self, seen: Sighting) -> Patch:
        return self.flat.patch(self.picture, box_round(seen.card.corners, seen.length / 4))

    def _touched(self, settled: Mask) -> list[Sighting]:
        box = self.flat.box_of(settled)
        near = (seen for seen in self.spread.sightings if common(box_round(seen.card.corners), box))
        return [seen for seen in near if share(settled, self._ground([seen])) > GRAZED]

    def _is_missing(self, seen: Sighting, touched: bool) -> bool:
        """An unsure card counts as missing too, to be read again in what may be a better view."""
        if touched and (not seen.card.sure or self._is_gone(seen)):
            return True
        return (touched or seen.hidden or seen.id is None) and not self._confirm(seen)

    def _is_gone(self, seen: Sighting, arms: Mask | None = None) -> bool:
        """Whether the cloth is back in its place, or in as much of it as arms leave to be seen."""
        ground = self._ground([seen])
        open_ground = ground if arms is None else ground & ~arms
        if share(open_ground, ground) < ENOUGH_TO_TELL:
            return False
        return share(self.lookout.arms.cloth_shows(), open_ground) > CLOTH_SHOWS

    def _confirm(self, seen: Sighting) -> bool:
        patch = self._patch_round(seen)
        card = self.recogniser.still_there(patch.picture, patch.inward(seen.card))
        # Stripes can be fitted in the wrong place by squeezing the card, which a real nudge never does.
        if card and not np.allclose(sides(card.corners), sides(seen.card.corners), rtol=SAME_SHAPE):
            return False
        if card:
            seen.card, seen.hidden = patch.outward(card), False
            if seen.card.sure:
                seen.look = patch.straightened(seen.card)
        return card is not None

    def _search(self, box: Box, present: list[Sighting]) -> list[Sighting]:
        patch = self.flat.patch(self.picture, box_round(corners_of(box), SURROUNDINGS * self._card_length))
        if not (inside := common(box, patch.box)):
            return []
        left, top = patch.box[:2]
        region = (inside[0] - left, inside[1] - top, inside[2] - left, inside[3] - top)
        near = [seen for seen in present if common(box_round(seen.card.corners), patch.box)]
        known = [patch.inward(seen.card) for seen in near]
        cards = self._read(patch.picture, region, known)
        return [
            Sighting(card, patch.straightened(card))
            for card in map(patch.outward, cards)
            if self._on_table(card) and not any(seen.is_repeated_by(card) for seen in near)
        ]

    def _read(self, picture: Picture, region: Box, known: list[Card]) -> list[Card]:
        """Try the likely card size first, as that is several times quicker than trying them all."""
        cards = self.recogniser.read(picture, region, self._card_length, known)
        if self.gauge.confirmed:
            return cards
        lengths = [max(sides(card.corners)) for card in cards + known if card.sure]
        if lengths and abs(median(lengths) / self._card_length - 1) < OTHER_SIZE:
            return cards
        return self.recogniser.read(picture, region, median(lengths) if lengths else None, known) or cards

    def _on_table(self, card: Card) -> bool:
        return all(0 <= value <= 1 for value in centre(self.flat.in_units(card.corners)))

    def _put_off(self, seen: Sighting, unsettled: Mask) -> bool:
        """Leave a card for a later reading if something is moving over it."""
        changes, ground = self.lookout.changes, self._ground([seen])
        if share(unsettled & (changes.stirred >= self.at), ground) <= GRAZED:
            return False
        changes.doubt(self.at, ground)
        return True

    def _peeps_out(self, seen: Sighting, present: list[Sighting], found: list[Sighting]) -> bool:
        """Whether a lying card is where it was, though too little of it shows to be read."""
        if seen.id is None or self._is_gone(seen):
            return False
        if any(seen.distance_to(new.card) < SAME_PLACE for new in found):
            return False
        neighbours = [other.card.corners for other in present + found if seen.distance_to(other.card) < 1.3]
        twin = any(new.card.face == seen.card.face and seen.distance_to(new.card) < NUDGE for new in found)
        if seen.shows_in(self._patch_round(seen), neighbours) < (PLAINLY_SHOWS if twin else PARTLY_SHOWS):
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
            elif seen.id and share(cover, ground) > COVERED and not self._is_gone(seen, cover):
                seen.hidden = True
            else:
                self.spread.sightings.remove(seen)
