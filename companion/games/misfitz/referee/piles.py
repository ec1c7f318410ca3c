"""Notices whose pile a trick goes to. At many tables, tricks lie face down before their winners."""

import math

from companion.games.misfitz.referee.cards import Cards
from companion.games.misfitz.referee.evidence import Left
from companion.games.misfitz.rules.model import State
from companion.referee.context import RefereeContext
from companion.referee.evidence import BySeat
from companion.referee.places import distances
from vision.view import TableCard, Visit

CARRYING_S = 4.0
"""The longest between gathering a trick and putting it on the pile."""
BEFORE_A_SEAT = 0.4
"""Table heights from a seat within which a back may be that player's pile."""
TOWARDS = 0.06
"""Table heights nearer to one seat than to another that make a pile e times likelier to be that seat's."""


class Piles:
    def __init__(self, context: RefereeContext[State], cards: Cards) -> None:
        self._context, self._cards = context, cards

    def look(self, reserve: TableCard | None) -> None:
        table, log = self._context.table, self._context.log
        for left in list(log.since(table.now - 2 * CARRYING_S, Left)):
            if not (left.pile or left.in_part):
                backs = (back for back in table.backs if back is not reserve and self._took_it(back, left))
                log.amend(left, pile=next(filter(None, map(self._whose, backs)), ()))

    def _took_it(self, back: TableCard, left: Left) -> bool:
        """Players hold cards face down all evening, so a back counts only if the trick was carried to it."""
        table, gathering = self._context.table, self._cards.gatherings.get(left.id)

        def came_next(visit: Visit) -> bool:
            same_arm = gathering is not None and visit.arm == gathering.arm and visit.id > gathering.id
            return same_arm and table.time(visit.until) - left.at <= CARRYING_S

        is_new = back.reach is not None and 0 <= table.time(back.since) - left.at <= CARRYING_S
        return (is_new and not left.arm) or any(map(came_next, table.visits_to([back])))

    def _whose(self, back: TableCard) -> BySeat:
        table = self._context.table
        gaps = distances(back.centre, table.seats, table.aspect)
        if min(gaps) > BEFORE_A_SEAT:
            return ()
        return tuple(round(math.exp((min(gaps) - gap) / TOWARDS), 2) for gap in gaps)
