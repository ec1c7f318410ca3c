"""Second thoughts about the last card: who played it, and whether it was drawn."""

from companion.referee.matters import Entry, Matter, Outcome, Scene, Verdict
from companion.referee.misfitz import laying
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
        laid, drawn = laying.laid_by(old), not laying.used(old)
        start = index
        while start and _came_with(course.moves[start - 1], old):
            start -= 1
        if laying.just_passed(course.until(start), self._seat, laid):
            start, drawn = start - 1, True
        plan = laying.Plan.make(course.until(start), laid, self._seat, drawn, old)
        if plan.empties_hand and self._left is None:
            return plan.ask_last_card(self._say_left, Choice("Cancel", self.drop))
        return Entry(plan.moves(self._left), (start, index + 1))

    def _say_left(self, left: int) -> None:
        self._left = left


def _came_with(move: Move, card: Move) -> bool:
    """Whether a move was entered only to make way for the card, rather than pressed for by itself."""
    return isinstance(move, Pass | Count) and (move.inferred or move.by == "touch") and move.at == card.at
