"""The cards on the table, and how a reading's findings change that list."""

import math
from dataclasses import dataclass, replace
from itertools import count
from statistics import median

import numpy as np

from vision.facts import BACK, Point
from vision.watching.arms import ArmTracker
from vision.watching.gauge import CardSizeGauge
from vision.watching.holding import SWAY, TREMBLE, groups, seconds_to_keep_still
from vision.watching.plane import TopView
from vision.watching.reading import Findings
from vision.watching.shapes import Array, Mask, centre, share
from vision.watching.tracked_card import COVERED, PARTLY_SHOWS, PLAINLY_SHOWS, SAME_PLACE, TrackedCard

NUDGE = 1.0
"""Card lengths. The same face this near to where one has vanished is the same card."""
ONE_SEAT = 0.25
"""Table units. One player's arm crosses the edge within this."""


@dataclass(frozen=True, slots=True)
class ReadingContext:
    """How things stood when a reading's picture was taken."""

    at: float
    flat: TopView
    places: Mask
    """What was read."""
    arms: Mask
    bodies: Mask
    unreadable: Mask
    sight: Mask
    began: Array | None
    """When each pixel last began to change; None at the first reading."""


class CardList:
    """Every card in view. One is `held` until it has kept still for long enough, and is then `lying`."""

    def __init__(self, gauge: CardSizeGauge, arms: ArmTracker, first_id: int) -> None:
        self._gauge, self._arms, self._ids = gauge, arms, count(first_id)
        self._cards: dict[int, TrackedCard] = {}

    @property
    def everything(self) -> list[TrackedCard]:
        return list(self._cards.values())

    @property
    def lying(self) -> list[TrackedCard]:
        return sorted((seen for seen in self._cards.values() if seen.id), key=lambda seen: seen.id or 0)

    @property
    def held(self) -> list[TrackedCard]:
        return [seen for seen in self._cards.values() if not seen.id]

    def take_in(self, findings: Findings, then: ReadingContext) -> list[TrackedCard]:
        """Returns the cards that have just been found to lie, where none or another did."""
        for seen in findings.confirmed.values():
            self._put(replace(seen, hidden=False))
        found, moved = list(findings.found), []
        for old, new in self._same_cards(findings):
            found.remove(new)
            keeps_name = old.card.sure and not new.card.sure
            card = replace(old.card, corners=new.card.corners) if keeps_name else new.card
            moved.append(self._put(replace(old, card=card, look=new.look, hidden=False)))
        for key, shows in findings.missing.items():
            if all(seen.key != key for seen in moved):
                self._keep_or_drop(self._cards[key], shows, key in findings.bared, found, then)
        for ground, cards in groups(found, then.flat, then.arms):
            for new in cards:
                reach = self._reach(new, ground, then)
                self._put(
                    replace(
                        new, since=then.at, rested_at=centre(new.card.corners), reach=reach, ms=findings.ms
                    )
                )
        self._drop_those_carried_off(then)
        return [seen for seen in moved if seen.id] + self._lay_those_at_rest(then)

    def redraw(self, before: TopView, after: TopView) -> None:
        for seen in self.everything:
            corners = after.in_pixels(before.in_units(seen.card.corners))
            self._put(replace(seen, card=replace(seen.card, corners=corners)))

    def _put(self, seen: TrackedCard) -> TrackedCard:
        self._cards[seen.key] = seen
        return seen

    def _same_cards(self, findings: Findings) -> list[tuple[TrackedCard, TrackedCard]]:
        """Match finds with cards that have been nudged or read again, the nearest first."""
        candidates = []
        for old in self.everything:
            shows = findings.missing.get(old.key)
            if shows is None and (old.card.sure or old.key not in findings.confirmed):
                continue
            for new in findings.found:
                gap, shows = old.distance_to(new.card), 1.0 if shows is None else shows
                nudged = new.card.face == old.card.face and gap < NUDGE and shows < PLAINLY_SHOWS
                reread = gap < SAME_PLACE and (
                    new.card.face == old.card.face
                    or (shows > PLAINLY_SHOWS and not (old.card.sure and new.card.sure))
                )
                if nudged or reread:
                    candidates.append((gap, old, new))
        pairs: list[tuple[TrackedCard, TrackedCard]] = []
        for _, old, new in sorted(candidates, key=lambda candidate: candidate[0]):
            if not any(old is one or new is other for one, other in pairs):
                pairs.append((old, new))
        return pairs

    def _keep_or_drop(
        self, seen: TrackedCard, shows: float, bared: bool, found: list[TrackedCard], then: ReadingContext
    ) -> None:
        replaced = any(seen.distance_to(new.card) < SAME_PLACE for new in found)
        in_sight = then.flat.ground([seen.card], then.arms) & then.sight
        covered = not in_sight.any() or share(then.arms | then.bodies | then.unreadable, in_sight) > COVERED
        if seen.id and not bared and not replaced and (covered or shows >= PARTLY_SHOWS):
            self._put(replace(seen, hidden=covered))
        else:
            del self._cards[seen.key]

    def _drop_those_carried_off(self, then: ReadingContext) -> None:
        """An arm that hides one card and has just brought its like has most likely carried it there."""
        for seen in self.lying:
            if seen.hidden and seen.card.face != BACK:
                likes = (new for new in self.held if new.card.face == seen.card.face and new.since == then.at)
                hider = self._reach(seen, then.flat.ground([seen.card], then.arms), then)
                if hider and any(new.reach and math.dist(new.reach, hider) < ONE_SEAT for new in likes):
                    del self._cards[seen.key]

    def _lay_those_at_rest(self, then: ReadingContext) -> list[TrackedCard]:
        laid = []
        for ground, cards in groups(self.held, then.flat, then.arms):
            # A card that could not be fitted again has not seemed to move at all.
            moves = [math.dist(centre(seen.card.corners), seen.rested_at) / seen.length for seen in cards]
            if median([move for move in moves if move] or [0]) > (
                TREMBLE if (ground & then.bodies).any() else SWAY
            ):
                cards = [
                    self._put(replace(seen, since=then.at, rested_at=centre(seen.card.corners)))
                    for seen in cards
                ]
            still_for = then.at - max(seen.since for seen in cards)
            if still_for + 1e-6 >= seconds_to_keep_still(cards, ground, then.bodies, self._gauge, then.flat):
                laid += [self._put(replace(seen, id=next(self._ids))) for seen in cards]
            elif (ground & then.arms).any() and all(seen.card.face == BACK for seen in cards):
                # Players hold cards face down all evening. They are read again when the hand has gone.
                for seen in cards:
                    del self._cards[seen.key]
        return laid

    def _reach(self, seen: TrackedCard, group: Mask, then: ReadingContext) -> Point | None:
        """The arm that brought this card, or else the one that brought its group."""
        ground = then.flat.ground([seen.card], group)
        if then.began is None or not ground.any():
            return None
        began = float(np.median(then.began[ground]))
        return self._arms.reach(ground, began, then.at) or self._arms.reach(group, began, then.at)
