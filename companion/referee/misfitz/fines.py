"""Cards that did not fit, and have gone back to the hand. The camera never fines anybody: a player does."""

from collections.abc import Callable
from functools import partial

from companion.referee.misfitz.evidence import Laid, Returned
from companion.referee.questions import Choice, Question
from companion.referee.scene import Scene
from companion.rules.misfitz.model import CARDS, FOR_A_WRONG_CARD, State, WrongCard
from companion.rules.moves import Seat

WRONG_OR_MISREAD = f"Wrong card (pay {FOR_A_WRONG_CARD}), or misread?"


def fine_choice(state: State, seat: Seat, fine: Callable[[], None]) -> Choice:
    return Choice(f"{state.names[seat]} pays {FOR_A_WRONG_CARD}", fine, seat=seat)


class Fines:
    """Play goes on while a fine is in question."""

    def __init__(self, scene: Scene[State], open_ones: list[tuple[Seat, str]]) -> None:
        self._scene = scene
        self.open = [(seat, face) for seat, face in open_ones if seat in scene.state.seats and face in CARDS]

    def add(self, laid: Laid) -> None:
        state = self._scene.state
        if state.options.has_counters:
            seat = laid.suspect(state.turn)
            self.open.append((seat, laid.face))
            self._scene.log.add(Returned(seat, at=laid.at))

    def ask(self) -> Question | None:
        if not self.open:
            return None
        scene, (seat, face) = self._scene, self.open[0]
        pays = fine_choice(scene.state, seat, partial(scene.match.play, WrongCard(seat, by="touch")))
        detail = f"{scene.title(face)} did not fit, and was taken back."
        return Question(WRONG_OR_MISREAD, (pays, Choice("No fine", self.close_one)), detail, (face,))

    def close_one(self) -> None:
        del self.open[:1]
