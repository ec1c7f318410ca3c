"""Finds the reserve by its back, follows it as it is nudged, and notices the hands that go to it."""

import math

from companion.referee.context import RefereeContext
from companion.referee.evidence import Sight
from companion.referee.misfitz import laying
from companion.referee.misfitz.evidence import AtReserve, Lull, ReserveGone
from companion.referee.places import CLEARLY_FURTHER, OWN_GROUND, distances, lengths_apart
from companion.rules.misfitz.model import State
from vision.view import Lying, Visit

NUDGED = 1.5
"""Card lengths by which it may move between two readings and still be the same pile."""
UNREAD_S = 2.0
"""A nudged pile is read again within this time."""
GLANCE_S = 1.5
"""Time to see that a drawn card is not the one that is wanted."""
LOOK_S = 5.0
"""Time to hold it against many open figures, or to pick up a hand after the deal."""


class Reserve:
    def __init__(self, context: RefereeContext[State]) -> None:
        self._context = context
        self._pile: Lying | None = None
        self._others: set[int] = set()
        """The ids of the backs that have lain beside it, and so are hands or tricks."""
        self._seen_at = -math.inf
        self._drawn_at: float | None = None
        self._last: tuple[Visit, AtReserve] | None = None

    @property
    def in_sight(self) -> bool:
        return self._pile is not None and self._context.table.view is not None

    def find(self) -> None:
        table, state, log = self._context.table, self._context.state, self._context.log
        last = self._pile
        backs = [back for back in table.backs if back.id not in self._others or table.fresh]
        same = [back for back in backs if last and table.apart(back, last) <= NUDGED]
        if last and same and state.played:
            pile: Lying | None = min(same, key=lambda back: table.apart(back, last))
        else:
            pile = max(filter(self._may_be_it, backs), key=self._depth, default=None)
        if pile:
            if last is None:
                log.remove(log.waiting(ReserveGone))
            self._pile, self._seen_at = pile, table.now
            self._others = {back.id for back in table.backs if back is not pile and state.played}
        elif last and not table.reading and table.lasted(self._seen_at, UNREAD_S):
            self._pile = None
            if state.played and not table.fresh:
                log.add(ReserveGone(at=self._seen_at))

    def look(self, sight: Sight) -> None:
        context, table = self._context, self._context.table
        for visit in filter(self._reached, table.new_visits):
            draw = AtReserve(table.whose_arm(visit.entry), at=table.time_of(visit), sight=sight)
            self._last, self._drawn_at = (visit, context.log.add(draw)), table.now
        wait = GLANCE_S if len(laying.fitting(context.state)) == 1 else LOOK_S
        if self._drawn_at is not None and not table.reading and table.lasted(self._drawn_at, wait):
            self._drawn_at = None
            # With a pool in sight, it is the payment that shows a pass.
            if not context.state.played or (sight.hands_free and not sight.pool):
                context.log.add(Lull(at=table.now, sight=sight))

    def _reached(self, visit: Visit) -> bool:
        """A hand stops short of what it goes for, so a card beside the pile must be clearly nearer."""
        table, pile = self._context.table, self._pile
        if pile is None or not table.reached(visit, pile):
            return False
        to_pile, *to_cards = (
            lengths_apart(card, visit.reached, table.aspect) for card in (pile, *table.everything)
        )
        return all(to_pile <= to_card * CLEARLY_FURTHER for to_card in to_cards)

    def card_came(self, card: Lying) -> None:
        """A visit that seemed to be a draw may only have laid this card beside the pile."""
        table = self._context.table
        if self._last and self._last[0] == table.visit_with(card) and not self._reached(self._last[0]):
            self._context.log.remove([self._last[1]])

    def _may_be_it(self, back: Lying) -> bool:
        """Before the first trick any back may; after it, one in mid-table or one that has just been moved."""
        state, table = self._context.state, self._context.table
        moved = self._pile is not None and table.time(back.since) > self._seen_at
        return state.reserve > 0 and (not state.played or moved or self._depth(back) > OWN_GROUND)

    def _depth(self, back: Lying) -> float:
        table = self._context.table
        return min(distances(back.centre, table.seats, table.aspect))
