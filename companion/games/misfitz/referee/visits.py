"""Sorts the visits of hands: to the reserve, to the pool, or to the middle with no card seen to come."""

from collections.abc import Sequence

from companion.games.misfitz.referee.evidence import AtPool, AtReserve, Laid, Left, Reached
from companion.games.misfitz.rules.model import State, figure_of
from companion.referee.context import RefereeContext
from companion.referee.evidence import Evidence, Sight
from companion.referee.places import OWN_GROUND, distances, lengths_apart, plainly_whose
from vision.facts import Point, Quad
from vision.view import TableCard, Visit

RIM = 0.03
"""Table units outside the marked pool within which a hand still reaches into it."""
CLEARLY_NEARER = 1.5
"""Times. A hand stops short of what it goes for, so a card beside the reserve must be this much nearer."""
LINGERING_S = 1.0
"""A hand that stops twice at one place within this time has been there once."""
SAME_ERRAND_S = 2.5
"""A visit to a figure within this time of a card's coming or going was for that card."""
SHORT_OF_A_CARD = 1.4
"""Card lengths from a figure's cards within which a hand may be laying the next."""


class Visits:
    def __init__(self, context: RefereeContext[State]) -> None:
        self._context = context
        self._last: dict[int, tuple[Visit, Evidence]] = {}
        """By arm, its last visit, if that was evidence."""
        self._reaches: list[Reached] = []
        """They are logged once it is plain that no card came of them."""

    def look(
        self, reserve: TableCard | None, pool: Quad | None, cards: Sequence[TableCard], sight: Sight
    ) -> list[Evidence]:
        """Returns the new visits to the reserve and the pool."""
        table, log, logged = self._context.table, self._context.log, list[Evidence]()
        for visit in table.new_visits:
            last, evidence = (
                self._last.pop(visit.arm, None),
                self._evidence(visit, reserve, pool, cards, sight),
            )
            if (
                last
                and type(last[1]) is type(evidence)
                and visit.at - last[0].until <= LINGERING_S > visit.until - visit.at
            ):
                evidence = last[1]
            elif isinstance(evidence, Reached):
                self._reaches.append(evidence)
            elif evidence:
                logged.append(evidence := log.add(evidence))
            if evidence:
                self._last[visit.arm] = visit, evidence
        self._last = {
            arm: last for arm, last in self._last.items() if not table.lasted(last[1].at, 2 * SAME_ERRAND_S)
        }
        while self._reaches and table.lasted(self._reaches[0].at, SAME_ERRAND_S):
            if not self._had_a_card(reach := self._reaches.pop(0)):
                log.add(reach)
        return logged

    def card_came(self, laid: Laid, card: TableCard, reserve: TableCard | None) -> None:
        """A visit that seemed to be a draw, or to bring nothing, may have been for this card."""
        table, log = self._context.table, self._context.log
        log.remove([each for each in log.since(laid.at - SAME_ERRAND_S, Reached) if self._had_a_card(each)])
        visit = table.visit_with(card)
        last = self._last.get(visit.arm) if visit else None
        if (
            last
            and last[0] == visit
            and isinstance(last[1], AtReserve)
            and not self._is_draw(last[0], reserve, [card])
        ):
            log.remove([last[1]])

    def _evidence(
        self,
        visit: Visit,
        reserve: TableCard | None,
        pool: Quad | None,
        cards: Sequence[TableCard],
        sight: Sight,
    ) -> Evidence | None:
        table = self._context.table
        arm, at = table.whose_arm(visit.entry), table.time_of(visit)
        if pool and is_within(visit.reached, pool):
            return AtPool(arm, at=at, sight=sight)
        if self._is_draw(visit, reserve, cards):
            return AtReserve(arm, at=at, sight=sight)
        gap, face = min(
            ((lengths_apart(card, visit.reached, table.aspect), card.face) for card in cards), default=(9, "")
        )
        if gap <= SHORT_OF_A_CARD:
            return Reached(arm, figure_of(face), at=at, sight=sight)
        in_the_middle = min(distances(visit.reached, table.seats, table.aspect)) > OWN_GROUND
        return Reached(arm, at=at, sight=sight) if in_the_middle else None

    def _is_draw(self, visit: Visit, reserve: TableCard | None, cards: Sequence[TableCard]) -> bool:
        table = self._context.table
        if reserve is None or not table.reached(visit, reserve):
            return False
        to_reserve, *to_cards = (
            lengths_apart(card, visit.reached, table.aspect) for card in (reserve, *cards)
        )
        return all(to_reserve <= to_card * CLEARLY_NEARER for to_card in to_cards)

    def _had_a_card(self, visit: Reached) -> bool:
        near = (
            each
            for each in self._context.log.since(visit.at - SAME_ERRAND_S, Evidence)
            if each.at <= visit.at + SAME_ERRAND_S
        )
        arms = (each.arm for each in near if isinstance(each, Laid | Left))
        return any(plainly_whose(arm) in (None, plainly_whose(visit.arm)) for arm in arms)


def is_within(place: Point, area: Quad) -> bool:
    return all(
        min(sides) - RIM <= value <= max(sides) + RIM
        for value, sides in zip(place, zip(*area, strict=True), strict=True)
    )
