"""Notices an open figure that leaves the table before its legs are seen."""

from collections.abc import Sequence

from companion.referee.evidence import Sight
from companion.referee.misfitz.evidence import Gone, Laid
from companion.referee.scene import Scene
from companion.rules.misfitz.model import Play, State, cards_of, figure_of
from vision.view import Lying

CARRIED_OFF = 2.0
"""Card lengths. What is left of a figure this far from where it lay is the top of a trick."""
SCOOP_S = 2.0
"""The most between a hand's visit to a figure and the camera's missing it."""


class Figures:
    def __init__(self, scene: Scene[State]) -> None:
        self._scene = scene
        seen = (move for move in scene.match.course.moves if isinstance(move, Play) and move.by == "camera")
        self._lying: dict[str, list[Lying]] = {figure_of(move.card): [] for move in seen}
        """Where each figure lay in the last view. At first, only which ones the camera has seen."""
        self._went: dict[str, tuple[float, list[Lying]]] = {}
        """When and from where each went."""

    def went_at(self, gone: Gone) -> float:
        return self._went.get(gone.figure, (gone.at,))[0]

    def forget(self) -> None:
        self._lying = {}

    def look(self, sight: Sight) -> None:
        table, log = self._scene.table, self._scene.log
        before, self._lying = self._lying, {}
        for card in table.everything:
            self._lying.setdefault(figure_of(card.face), []).append(card)
        for figure, was in before.items():
            if not self._still_there(figure, was) and self._is_open(figure):
                self._went[figure] = table.now, was
                log.add(Gone(figure, at=table.handled_at(table.now), sight=sight))
        for gone in log.waiting(Gone):
            went_at, was = self._went.get(gone.figure, (gone.at, []))
            if self._still_there(gone.figure, was):
                log.remove([gone])
            elif (visit := table.visit_to(was)) and abs(table.time(visit.until) - went_at) <= SCOOP_S:
                last_card = max(
                    (each.at for each in log.of(Laid) if figure_of(each.face) == gone.figure), default=0
                )
                at = min(table.time_of(visit), went_at)
                if at > last_card + SCOOP_S / 4 and abs(at - gone.at) > 1e-3:
                    log.move(log.amend(gone, arm=table.whose_arm(visit.entry), at=at))

    def _is_open(self, figure: str) -> bool:
        state, log = self._scene.state, self._scene.log
        laid = {*state.played, *(each.face for each in log.waiting(Laid))}
        head, _, legs = cards_of(figure) if figure in state.figures else ("", "", "")
        return head in laid and legs not in laid and all(each.figure != figure for each in log.waiting(Gone))

    def _still_there(self, figure: str, was: Sequence[Lying]) -> bool:
        table, cards = self._scene.table, self._lying.get(figure, [])
        if len(cards) >= max(len(was), 1) or any(card.face == cards_of(figure)[-1] for card in cards):
            return True
        misread = any((other := table.in_place_of(card)) and not other.sure for card in was)
        return misread or any(table.near(card, was, CARRIED_OFF) for card in cards)
