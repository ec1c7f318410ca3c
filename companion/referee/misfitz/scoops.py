"""The question about an open figure that left the table before its legs were seen."""

from collections.abc import Sequence
from functools import partial

from companion.referee.context import RefereeContext
from companion.referee.misfitz import laying
from companion.referee.misfitz.evidence import Gone, Laid, UnclearCard
from companion.referee.misfitz.explain_cards import CardDoubt, CardVerdict
from companion.referee.misfitz.turns import Step
from companion.referee.presses import seats_from_turn, who_passes
from companion.referee.questions import Choice, Question
from companion.rules.misfitz.model import Play, State, cards_of
from companion.rules.moves import Seat

FEW_SEATS = 6
"""Up to this many, each has a button of its own."""


def ask_about_scoop(
    context: RefereeContext[State], gone: Gone, state: State, rivals: Sequence[Step]
) -> Question:
    missing = [card for card in cards_of(gone.figure) if card not in state.played]

    def finish(seats: Sequence[Seat | None], left: int | None = None) -> None:
        for face, seat in zip(missing, seats, strict=True):
            card = Laid(face, unclear=UnclearCard.SAID, by="touch", seat=seat, left=left, sight=gone.sight)
            context.log.add(card, before=gone)
        context.log.remove([gone])

    finished = [step for step in rivals if isinstance(step.verdict, CardVerdict)]
    moves = finished[0].moves if finished else ()
    seats = [move.seat for move in moves if isinstance(move, Play)]
    seats = seats or (seats_from_turn(state) * 2)[: len(missing)]
    name, still_open = state.names[seats[-1]], Choice("No, still open", partial(context.log.remove, [gone]))
    if len(rivals) == 1 and rivals[0].doubt is CardDoubt.LAST_CARD:
        return laying.ask_last_card(name, missing[-1], partial(finish, seats), still_open)
    choices = [Choice("Yes", partial(finish, seats), seat=seats[-1], yes=True)]
    if len(missing) == 1 and len(state.names) <= FEW_SEATS:
        others = [seat for seat in seats_from_turn(state) if seat != seats[0]]
        choices += context.seat_choices(others, lambda seat: finish([seat]))
    else:
        choices.append(Choice("Someone else", partial(finish, [None] * len(missing))))
    detail = f"{context.title(gone.figure)} has left the table, and I did not see the legs. "
    if len(missing) > 1:
        detail += f"Yes also gives {state.names[seats[0]]} the body. "
    detail += who_passes(state, moves)
    return Question(f"Did {name} finish it?", (*choices, still_open), detail.strip(), cards_of(gone.figure))
