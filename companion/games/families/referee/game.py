"""The sets of one game of Families."""

from dataclasses import replace

from companion.games.families.rules import RULES
from companion.games.families.rules.model import Lay, State
from companion.referee.sets.game import SetGame
from companion.rules.moves import IllegalMove, Seat
from vision.view import TableCard


class FamilySets(SetGame[State]):
    # Whoever holds a whole set has won it, and many gather theirs as soon as it has been seen.
    can_be_taken_back = False

    def __init__(self, state: State) -> None:
        self.size, self.names = state.size, state.values

    def set_of(self, face: str) -> str:
        """A card has its set's id, or that and one more word: `bun`, `bun-2`, `aladdin-2-head`."""
        shorter = face.rpartition("-")[0]
        return shorter if face not in self.names and shorter in self.names else face

    def as_its_set(self, card: TableCard) -> TableCard:
        """It does not matter which card of a set it is, so a doubt between those is none."""
        name, others = self.set_of(card.face), tuple(dict.fromkeys(map(self.set_of, card.others)))
        return replace(card, face=name, others=others, sure=card.sure or others == (name,))

    def holder(self, state: State, name: str) -> Seat | None:
        return state.holders.get(name)

    def open_sets(self, state: State) -> list[str]:
        return state.to_lay

    def refusal(self, state: State, seat: Seat, name: str) -> IllegalMove | None:
        try:
            RULES.apply(state, Lay(seat, name))
        except IllegalMove as refused:
            return refused
        return None

    def next_set_ends_play(self, state: State, seat: Seat) -> bool:
        return len(state.to_lay) == 1
