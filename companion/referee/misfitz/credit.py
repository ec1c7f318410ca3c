"""Second thoughts about the last card: who played it, and whether it was drawn."""

from companion.referee.matters import Entry, Matter, Outcome, Scene, Verdict
from companion.referee.misfitz import laying
from companion.referee.passes import passes_to
from companion.referee.questions import Choice
from companion.rules.course import Course
from companion.rules.misfitz.model import Count, Figure, Play, State
from companion.rules.moves import Move, Pass, Seat


def last_card(course: Course[State]) -> tuple[int, Play | Figure] | None:
    for index in reversed(range(len(course.moves))):
        move = course.moves[index]
        if isinstance(move, Play | Figure) and not move.aside:
            return index, move
    return None


class Recredit(Matter[State]):
    """Gives the last card to another seat, by taking its pass back or entering the passes up to it."""

    def __init__(self, scene: Scene[State], seat: Seat) -> None:
        super().__init__(scene)
        self._seat, self._last = seat, last_card(scene.match.course)
        self._left: int | None = None

    def judge(self) -> Verdict:
        course = self.scene.match.course
        if self._last is None or self._last != last_card(course):
            return Outcome.DONE
        index, old = self._last
        laid = old.card if isinstance(old, Play) else old.figure
        start = self._own_pass(index, laid)
        # A pass that was followed by its own player's card drew that card.
        drawn = start == index - 1 or (isinstance(old, Play) and old.drawn)
        if start is None:
            recounted = (
                index > 0 and isinstance(count := course.moves[index - 1], Count) and count.seat == old.seat
            )
            start, passes = index, passes_to(course.states[index], self._seat)
            start -= recounted and course.states[index - 1].cards[old.seat] <= laying.used(old)
        else:
            passes = ()
        state = course.until(start).then(*passes).state
        move = laying.move_for(laid, self._seat, drawn=drawn, like=old)
        if laying.refusal(state, move):
            move = laying.move_for(laid, self._seat, like=old)
        counts: tuple[Move, ...] = ()
        if laying.empties_hand(state, move):
            if self._left is None:
                name, faces = state.names[self._seat], laying.faces_of(laid)
                return laying.ask_last_card(name, faces, self._say_left, Choice("Cancel", self.drop))
            counts = laying.recount(state, move, self._left)
        return Entry((*passes, *counts, move), (start, index + 1))

    def _own_pass(self, index: int, laid: str) -> int | None:
        """Where this seat passed just before the card, if going back there is the shorter way round."""
        course = self.scene.match.course
        onward = len(passes_to(course.states[index], self._seat))
        for place in range(index - 1, max(index - 1 - onward, -1), -1):
            move = course.moves[place]
            if not isinstance(move, Pass) or move.aside:
                return None
            if move.seat == self._seat:
                return (
                    None if laying.refusal(course.states[place], laying.move_for(laid, move.seat)) else place
                )
        return None

    def _say_left(self, left: int) -> None:
        self._left = left
