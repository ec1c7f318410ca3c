"""Notices a prize's card that is put before a player, which shows the order in which sets were laid."""

import math

from companion.games.cinderella.referee.evidence import PrizeLies
from companion.games.cinderella.rules.model import State
from companion.referee.context import RefereeContext
from companion.referee.evidence import BySeat, Sight
from companion.referee.places import distances
from companion.referee.sets.evidence import Swept
from vision.view import TableCard

MIDDLE = 0.14
"""Table units from the centre within which a prize is nobody's."""
TOWARDS = 0.04
"""Table units nearer to one seat than to another that make a prize e times likelier to be that seat's."""
STAYING_S = 3.0
"""A prize that lies still for this long is not just being gathered up with the rest."""


class Prizes:
    def __init__(self, context: RefereeContext[State]) -> None:
        self._context = context
        self._logged: dict[str, tuple[BySeat, int | None]] = {}
        """For each prize, whom it last lay before, and the id of that evidence."""
        self._newest: dict[str, int] = {}
        for each in context.log.of(PrizeLies):
            self._logged[each.prize] = each.near, None

    def look(self, sight: Sight, at_once: bool) -> None:
        table, log = self._context.table, self._context.log
        for card in table.cards:
            # A card that was taken under an arm may stay listed, so only a prize's newest listing counts.
            newest = self._newest.get(card.face, 0) if not table.fresh else 0
            if card.face not in self._context.state.deal.prizes or not card.sure or card.id < newest:
                continue
            self._newest[card.face] = card.id
            near, (was, evidence) = self._near(card), self._logged.get(card.face, ((), None))
            if _nearest(near) != _nearest(was) and (
                at_once or table.lasted(table.time(card.since), STAYING_S)
            ):
                # It is where it ends up that counts. Before the first set, it was only being handed about.
                old = log.get(evidence, PrizeLies)
                if (
                    old
                    and not any(log.since(old.at, Swept))
                    and (near or not self._context.state.hand.points)
                ):
                    log.remove([old])
                new = log.add(PrizeLies(card.face, near, at=table.now, sight=sight)) if near else None
                self._logged[card.face] = near, new.id if new else None

    def _near(self, card: TableCard) -> BySeat:
        if math.dist(card.centre, (0.5, 0.5)) < MIDDLE:
            return ()
        gaps = distances(card.centre, self._context.table.seats, 1.0)
        return tuple(round(math.exp((min(gaps) - gap) / TOWARDS), 3) for gap in gaps)


def _nearest(near: BySeat) -> int | None:
    return near.index(max(near)) if near else None
