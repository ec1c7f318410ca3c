"""Between two deals, the last hand's sets still lie on the table."""

from companion.referee.cinderella.groups import IN_A_SET, TOUCHING, grouped
from companion.referee.matters import Scene
from companion.rules.cinderella.model import FINALS, Lay, State
from vision.view import Lying

A_SPILT_HAND = 3
"""Odd cards of so many different sets, face up at once, are a hand that has been thrown in."""


class Clearing:
    def __init__(self, scene: Scene[State], cleared: object) -> None:
        self._scene = scene
        self.cleared = cleared if isinstance(cleared, int) else 1
        """The last deal for which the table has been cleared."""
        self.showing = False
        """Whether the players have been told to clear it."""
        self._old = self._sets_of_last_deal()

    @property
    def due(self) -> bool:
        return self.cleared < self._scene.state.deals

    def follow_deal(self, onward: bool, swept: bool) -> None:
        """The game has moved on to a new deal, or gone back to an earlier one."""
        state = self._scene.state
        self._old, self.showing = self._sets_of_last_deal(), False
        if onward and not swept:
            self._old |= self._whole_sets()
            self.holds_up_play()
        elif swept or not self.due or state.hand.points:
            self.cleared = state.deals

    def holds_up_play(self) -> bool:
        lying = bool(self._old.intersection(self._whole_sets()).difference(self._scene.state.hand.laid))
        self.showing |= lying
        return lying

    def finish(self) -> list[str]:
        """Ignore what is left over. Returns the other whole sets that came while play was held up."""
        table, state, newcomers = self._scene.table, self._scene.state, []
        for name, cards in grouped(table, table.cards).items():
            if name in state.hand.laid:
                continue
            if name in self._old or (self.showing and len(cards) < IN_A_SET):
                table.ignore(cards, loose=name not in self._old)
            elif self.showing:
                newcomers.append(name)
        if self.showing:
            table.ignore(card for card in table.cards if card.face in FINALS)
        self.cleared, self.showing = state.deals, False
        return newcomers

    def may_be_left_over(self, name: str, groups: dict[str, list[Lying]]) -> bool:
        """Whether what would be a hand's first set lies in the heap that is being gathered up."""
        table = self._scene.table
        in_a_heap = name in self._old and any(
            table.near(card, table.ignored, TOUCHING) for card in groups[name]
        )
        odd = sum(len(cards) < IN_A_SET for other, cards in groups.items() if other != name)
        return bool(self._old) and not self._scene.state.hand.points and (in_a_heap or odd >= A_SPILT_HAND)

    def _whole_sets(self) -> set[str]:
        table = self._scene.table
        return {name for name, cards in grouped(table, table.everything).items() if len(cards) >= IN_A_SET}

    def _sets_of_last_deal(self) -> set[str]:
        """What was laid in the hand before this one, whether it was finished or void."""
        course = self._scene.match.course
        return {
            move.set
            for move, state in zip(course.moves, course.states, strict=False)
            if isinstance(move, Lay) and not move.aside and state.deals == course.state.deals - 1
        }
