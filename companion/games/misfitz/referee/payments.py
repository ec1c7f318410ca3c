"""Notices whether the marked pool is in use, and logs its count whenever that says something."""

import math

from companion.games.misfitz.referee.evidence import AtPool, Counted
from companion.games.misfitz.referee.visits import is_within
from companion.games.misfitz.rules.model import State
from companion.referee.context import RefereeContext
from companion.referee.evidence import Sight
from vision.facts import Quad

RECOUNT_S = 0.7
"""After a visit, a change in the pool shows within this time."""
COUNT_WAIT_S = 1.5
"""The longest that a visit waits for its count, which tells a payment from tidying."""
IN_USE_S = 45.0
"""A marked pool that no hand has been to for this long is not where the players keep their counters."""


class Payments:
    def __init__(self, context: RefereeContext[State]) -> None:
        self._context = context
        self._count: int | None = None
        self._countable = False
        self._used_at = -math.inf
        self._uncounted_since: float | None = None

    @property
    def in_sight(self) -> bool:
        return self.area is not None and not self._context.table.lasted(self._used_at, IN_USE_S)

    @property
    def count_is_coming(self) -> bool:
        since = self._uncounted_since
        return since is not None and self._countable and not self._context.table.lasted(since, COUNT_WAIT_S)

    @property
    def area(self) -> Quad | None:
        context, view = self._context, self._context.table.view
        in_play = context.match.play_mode.real_counters and context.state.options.has_counters
        return view.pool_area if view and in_play else None

    def find(self) -> None:
        table, area = self._context.table, self.area
        if table.fresh:
            self._count = None
        if area and table.view:
            count = table.view.pool
            self._countable = count.sure if count else self._countable
            changed = count and count.sure and count.count and count.count != self._count
            if changed or any(is_within(visit.reached, area) for visit in table.new_visits):
                self._used_at = table.now

    def visited(self, visit: AtPool) -> None:
        if not any(self._context.log.since(visit.at, Counted)):
            self._uncounted_since = self._context.table.now

    def look(self, sight: Sight) -> bool:
        """Returns whether the count has changed."""
        table, since = self._context.table, self._uncounted_since
        count = table.view.pool if table.view and self.in_sight else None
        unchanged = since is not None and table.lasted(since, RECOUNT_S)
        if not (count and count.sure and (count.count != self._count or unchanged)):
            return False
        # No visit could be seen while the camera was off.
        seen = sight & ~(Sight.RESERVE | Sight.POOL) if self._count is None else sight
        self._context.log.add(Counted(count.count, at=table.now, sight=seen))
        changed, self._count, self._uncounted_since = (
            self._count not in (None, count.count),
            count.count,
            None,
        )
        return changed
