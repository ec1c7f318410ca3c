"""Notices an open figure that leaves the table before its legs are seen."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from companion.referee.context import RefereeContext
from companion.referee.evidence import Sight
from companion.referee.misfitz.evidence import Gone, Laid
from companion.referee.watched_table import HAND_OFF_S
from companion.rules.misfitz.model import Play, State, cards_of, figure_of
from vision.view import Lying

CARRIED_OFF = 2.0
"""Card lengths. What is left of a figure this far from where it lay is the top of a trick."""
LONGEST_SCOOP_S = 8.0
"""The most between missing the first of a figure's cards and the last, when one hand took them all."""
SCOOP_S = 2.0
"""The most between a hand's visit to a figure and the camera's missing it."""


class Going(NamedTuple):
    """A figure's cards need not all be missed at once: a hand may hide some."""

    cards: list[Lying]
    began_at: float
    ended_at: float = math.inf


class Figures:
    def __init__(self, context: RefereeContext[State]) -> None:
        self._context = context
        seen = (move for move in context.match.course.moves if isinstance(move, Play) and move.by == "camera")
        self._lying: dict[str, list[Lying]] = {figure_of(move.card): [] for move in seen}
        """Where each figure lay in the last view. At first, only which ones the camera has seen."""
        self._going: dict[str, Going] = {}

    def went_at(self, gone: Gone) -> float:
        return self._going[gone.figure].ended_at if gone.figure in self._going else gone.at

    def forget(self) -> None:
        self._lying = {}

    def look(self, sight: Sight) -> None:
        table, log = self._context.table, self._context.log
        before, self._lying = self._lying, {}
        for card in table.everything:
            self._lying.setdefault(figure_of(card.face), []).append(card)
        for figure, was in before.items():
            going, lying = self._going.get(figure), len(self._lying.get(figure, ()))
            if going is None or going.ended_at < math.inf or table.lasted(going.began_at, LONGEST_SCOOP_S):
                going = Going(was, table.now)
            if not self._still_there(figure, was) and self._is_open(figure):
                self._going[figure] = going._replace(ended_at=table.now)
                log.add(Gone(figure, at=table.handled_at(going.began_at), sight=sight))
            elif lying < len(was):
                self._going[figure] = going
        for gone in log.waiting(Gone):
            self._follow(gone, self._going.get(gone.figure, Going([], gone.at)))

    def _follow(self, gone: Gone, going: Going) -> None:
        """It may come back, and the visit that took it may be reported only now."""
        table, log = self._context.table, self._context.log
        if self._still_there(gone.figure, going.cards):
            log.remove([gone])
            return
        laid_at = max((each.at for each in log.of(Laid) if figure_of(each.face) == gone.figure), default=0.0)
        for visit in reversed(table.visits_to(going.cards)):
            at = min(table.time_of(visit), going.began_at)
            if abs(table.time(visit.until) - going.began_at) <= SCOOP_S and at > laid_at + HAND_OFF_S:
                if not math.isclose(at, gone.at, abs_tol=1e-3):
                    log.move(log.amend(gone, arm=table.whose_arm(visit.entry), at=at))
                return

    def _is_open(self, figure: str) -> bool:
        state, log = self._context.state, self._context.log
        laid = {*state.played, *(each.face for each in log.waiting(Laid))}
        head, _, legs = cards_of(figure) if figure in state.figures else ("", "", "")
        return head in laid and legs not in laid and all(each.figure != figure for each in log.waiting(Gone))

    def _still_there(self, figure: str, was: Sequence[Lying]) -> bool:
        table, cards = self._context.table, self._lying.get(figure, [])
        if len(cards) >= max(len(was), 1) or any(card.face == cards_of(figure)[-1] for card in cards):
            return True
        misread = any((other := table.in_place_of(card)) and not other.sure for card in was)
        return misread or any(table.near(card, was, CARRIED_OFF) for card in cards)
