"""Finds the reserve by its back, follows it as it is nudged, and notices when it has gone."""

import math

from companion.games.misfitz.referee.evidence import ReserveGone
from companion.games.misfitz.rules.model import State
from companion.referee.context import RefereeContext
from companion.referee.evidence import Evidence, Sight
from companion.referee.places import OWN_GROUND, distances
from vision.view import TableCard

NUDGED = 1.5
"""Card lengths by which it may move between two readings and still be the same pile."""
UNREAD_S = 2.0
"""A nudged pile is read again within this time."""
SOME_LEFT = 0.001
"""The chance that cards remain to be drawn, below which no back is taken for the reserve."""


class Reserve:
    def __init__(self, context: RefereeContext[State]) -> None:
        self._context = context
        self.pile: TableCard | None = None
        self._others: set[int] = set()
        """The ids of the backs that have lain beside it, and so are hands or tricks."""
        self._seen_at = -math.inf

    @property
    def in_sight(self) -> bool:
        """Whether it lies there now. For a moment after it has gone, `pile` is still where it was."""
        return self.pile is not None and self._context.table.view is not None

    def find(self, sight: Sight) -> None:
        table, state, log = self._context.table, self._context.state, self._context.log
        last = self.pile
        backs = [back for back in table.backs if back.id not in self._others or table.fresh]
        same = [back for back in backs if last and table.apart(back, last) <= NUDGED]
        if last and same and state.played:
            pile: TableCard | None = min(same, key=lambda back: table.apart(back, last))
        else:
            pile = max(filter(self._may_be_it, backs), key=self._depth, default=None)
        if pile:
            if last is None:
                log.remove(log.of(ReserveGone))
            self.pile, self._seen_at = pile, table.now
            self._others = {back.id for back in table.backs if back is not pile and state.played}
        elif last and not table.reading and table.lasted(self._seen_at, UNREAD_S):
            self.pile = None
            if state.played and not table.fresh:
                for each in list(log.since(self._seen_at, Evidence)):
                    log.amend(each, sight=each.sight & ~Sight.RESERVE)
                log.add(ReserveGone(at=self._seen_at, sight=sight))

    def _may_be_it(self, back: TableCard) -> bool:
        """Before the first card any back may; after it, one in mid-table or one that has just been moved."""
        context, table = self._context, self._context.table
        moved = self.pile is not None and table.time(back.since) > self._seen_at and context.state.reserve > 1
        likely_place = not context.state.played or moved or self._depth(back) > OWN_GROUND
        return likely_place and context.odds.chance(lambda guess: guess.state.reserve) > SOME_LEFT

    def _depth(self, back: TableCard) -> float:
        table = self._context.table
        return min(distances(back.centre, table.seats, table.aspect))
