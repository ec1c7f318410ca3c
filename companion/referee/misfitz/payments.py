"""Notices the hands that go to the pool, and each change in its count."""

import math

from companion.referee.context import RefereeContext
from companion.referee.evidence import Sight
from companion.referee.misfitz.evidence import AtPool, Counted
from companion.rules.misfitz.model import State
from vision.facts import Point, Quad

RECOUNT_S = 0.7
"""After a visit, a change in the pool shows within this time."""
COUNT_WAIT_S = 1.5
"""The longest that a visit waits for its count, which tells a payment from tidying."""
IN_USE_S = 45.0
"""A marked pool that no hand has been to for this long is not where the players keep their counters."""
RIM = 0.02
"""Table units outside the marked pool within which a hand still reaches into it."""


class Payments:
    def __init__(self, context: RefereeContext[State]) -> None:
        self._context = context
        self._count: int | None = None
        self._countable = False
        self._used_at = -math.inf
        self._uncounted_since: float | None = None

    @property
    def in_sight(self) -> bool:
        return self._area is not None and not self._context.table.lasted(self._used_at, IN_USE_S)

    @property
    def countable(self) -> bool:
        return self.in_sight and self._countable

    @property
    def count_is_coming(self) -> bool:
        since = self._uncounted_since
        return since is not None and self.countable and not self._context.table.lasted(since, COUNT_WAIT_S)

    @property
    def _area(self) -> Quad | None:
        context, view = self._context, self._context.table.view
        in_play = context.match.play_mode.real_counters and context.state.options.has_counters
        return view.pool_area if view and in_play else None

    def find(self) -> None:
        table, area = self._context.table, self._area
        if table.fresh:
            self._count = None
        if area and table.view:
            count = table.view.pool
            self._countable = count.sure if count else self._countable
            changed = count and count.sure and count.count and count.count != self._count
            if changed or any(_within(visit.reached, area) for visit in table.new_visits):
                self._used_at = table.now

    def look(self, sight: Sight) -> None:
        table, log, area = self._context.table, self._context.log, self._area
        if not (area and table.view):
            return
        for visit in table.new_visits:
            if _within(visit.reached, area):
                logged = log.add(AtPool(table.whose_arm(visit.entry), at=table.time_of(visit), sight=sight))
                if not any(isinstance(each, Counted) for each in log.after(logged)):
                    self._uncounted_since = table.now
        count, since = table.view.pool, self._uncounted_since
        unchanged = since is not None and table.lasted(since, RECOUNT_S)
        if count and count.sure and (count.count != self._count or unchanged):
            change = None if self._count is None else count.count - self._count
            log.add(Counted(change, at=table.now, sight=sight))
            self._count, self._uncounted_since = count.count, None


def _within(place: Point, area: Quad) -> bool:
    return all(
        min(sides) - RIM <= value <= max(sides) + RIM
        for value, sides in zip(place, zip(*area, strict=True), strict=True)
    )
