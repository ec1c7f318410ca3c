"""A card that did not fit. The camera never fines anybody: a player does."""

from collections.abc import Callable

from companion.referee.matters import Entry, Matter, Outcome, Scene, Verdict
from companion.referee.questions import Choice, Question
from companion.rules.misfitz.model import FOR_A_WRONG_CARD, State, WrongCard
from companion.rules.moves import Seat

WRONG_OR_MISREAD = f"Wrong card (pay {FOR_A_WRONG_CARD}), or misread?"


def fine_choice(state: State, seat: Seat, fine: Callable[[], None]) -> Choice:
    return Choice(f"{state.names[seat]} pays {FOR_A_WRONG_CARD}", fine, seat=seat)


class TakenBack(Matter[State]):
    """A card that did not fit has gone back to the hand. Play goes on while the fine is in question."""

    blocks = False

    def __init__(self, scene: Scene[State], seat: Seat, face: str) -> None:
        super().__init__(scene)
        self.seat, self.face = seat, face
        self._fined = False

    def judge(self) -> Verdict:
        state = self.scene.state
        if state.over:
            return Outcome.DONE
        if self._fined:
            return Entry((WrongCard(self.seat, by="touch"),))
        pays = fine_choice(state, self.seat, self._fine)
        detail = f"{self.scene.title(self.face)} did not fit, and was taken back."
        return Question(WRONG_OR_MISREAD, (pays, Choice("No fine", self.drop)), detail, (self.face,))

    def _fine(self) -> None:
        self._fined = True
