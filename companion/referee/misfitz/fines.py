"""Cards that did not fit, and have gone back to the hand. The camera never fines anybody: a player does."""

from collections.abc import Callable
from functools import partial

from companion.referee.context import RefereeContext
from companion.referee.misfitz.evidence import Laid, Returned
from companion.referee.questions import Choice, Question
from companion.rules.misfitz.model import CARDS, FOR_A_WRONG_CARD, State, WrongCard
from companion.rules.moves import Seat

WRONG_OR_MISREAD = f"Wrong card (pay {FOR_A_WRONG_CARD}), or misread?"


def fine_choice(state: State, seat: Seat, fine: Callable[[], None]) -> Choice:
    return Choice(f"{state.names[seat]} pays {FOR_A_WRONG_CARD}", fine, seat=seat)


class Fines:
    """Play goes on while a fine is in question."""

    def __init__(self, context: RefereeContext[State], open_ones: list[tuple[Seat, str]]) -> None:
        self._context = context
        self.open = [
            (seat, face) for seat, face in open_ones if seat in context.state.seats and face in CARDS
        ]

    def add(self, laid: Laid) -> None:
        state = self._context.state
        if state.options.has_counters:
            seat = laid.suspect(state.turn)
            self.open.append((seat, laid.face))
            self._context.log.add(Returned(seat, at=laid.at))

    def ask(self) -> Question | None:
        if not self.open:
            return None
        context, (seat, face) = self._context, self.open[0]
        pays = fine_choice(context.state, seat, partial(context.match.play, WrongCard(seat, by="touch")))
        detail = f"{context.title(face)} did not fit, and was taken back."
        return Question(WRONG_OR_MISREAD, (pays, Choice("No fine", self.close_one)), detail, (face,))

    def close_one(self) -> None:
        del self.open[:1]
