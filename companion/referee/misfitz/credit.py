"""Gives the last card to another seat, by taking passes back or entering the passes up to it."""

from functools import partial

from msgspec.structs import replace

from companion.referee.context import RefereeContext
from companion.referee.misfitz import laying
from companion.referee.presses import passes_to
from companion.referee.questions import Choice, Question
from companion.rules.course import Course
from companion.rules.misfitz.model import Count, Figure, Play, State
from companion.rules.moves import Move, Pass, Seat


def last_card(course: Course[State]) -> tuple[int, Play | Figure] | None:
    for index in reversed(range(len(course.moves))):
        move = course.moves[index]
        if isinstance(move, Play | Figure) and not move.aside:
            return index, move
    return None


class Credit:
    def __init__(self, context: RefereeContext[State]) -> None:
        self._context = context
        self._asking: tuple[Question, tuple[int, Play | Figure]] | None = None

    @property
    def question(self) -> Question | None:
        asking = self._asking
        return asking[0] if asking and asking[1] == last_card(self._context.match.course) else None

    def give_to(self, seat: Seat, left: int | None = None) -> None:
        match, self._asking = self._context.match, None
        if (last := last_card(match.course)) is None:
            return
        index, old = last
        laid = laying.laid_by(old)
        start, passed = _start_for(match.course, index, seat)
        course = match.course.until(start)
        move = laying.move_for(laid, seat, like=old)
        passes: tuple[Pass, ...] = ()
        if laying.refusal(course.state, move):
            passes = passes_to(course.state, seat, at_least=1)
        state = course.then(*passes).state
        drawn = laying.move_for(laid, seat, drawn=passed or not laying.used(old), like=old)
        move = move if laying.refusal(state, drawn) else drawn
        held, used = state.cards[seat], laying.used(move)
        if held <= used and left is None:
            cancel = Choice("Cancel", self._cancel)
            self._asking = (
                laying.ask_last_card(state.names[seat], laid, partial(self.give_to, seat), cancel),
                last,
            )
            return
        counts = [laying.counted(state, seat, used + (left or 0))] if used + (left or 0) > held else []
        match.correct(start, index + 1, [replace(each, at=old.at) for each in (*passes, *counts, move)])

    def _cancel(self) -> None:
        self._asking = None


def _start_for(course: Course[State], index: int, seat: Seat) -> tuple[int, bool]:
    """Where the seat would have played the card, and whether that takes the place of a pass that it made."""
    card, start = course.moves[index], index
    assert isinstance(card, Play | Figure)
    while start and _came_with(course.moves[start - 1], card):
        start -= 1
    for earlier in reversed(range(start)):
        move = course.moves[earlier]
        if not isinstance(move, Pass) or move.aside:
            break
        instead = laying.move_for(laying.laid_by(card), seat)
        if move.seat == seat and not laying.refusal(course.states[earlier], instead):
            return earlier, True
        if not move.inferred:
            break
    return start, False


def _came_with(move: Move, card: Move) -> bool:
    """Whether a move was entered only to make way for the card, rather than seen or pressed by itself."""
    return isinstance(move, Pass | Count) and (move.inferred or move.by == "touch") and move.at == card.at
