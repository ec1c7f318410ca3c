"""Notices two cards slid face down to the left, which ends a turn."""

from companion.games.cinderella.referee.evidence import Slid
from companion.games.cinderella.rules.model import State
from companion.referee.context import RefereeContext
from companion.referee.evidence import Sight
from companion.referee.places import distances, plainly_whose

TOWARDS = 2.0
"""Cards that are this many times nearer to their player than to the neighbour were only put down."""


class Slides:
    def __init__(self, context: RefereeContext[State]) -> None:
        self._context = context
        self._known: set[int] = set()

    def look(self, sight: Sight) -> None:
        table = self._context.table
        new = [back for back in table.backs if back.id not in self._known]
        self._known = {back.id for back in table.backs}
        for back in () if table.fresh else new:
            gaps = distances(back.centre, table.seats, table.aspect)
            if (seat := plainly_whose(table.arm_at(back))) is not None:
                left, right = (gaps[(seat + step) % len(gaps)] for step in (1, -1))
                if left < min(right, gaps[seat] * TOWARDS) and min(gaps) in (left, gaps[seat]):
                    self._context.log.add(Slid(seat, at=table.now, sight=sight))
