"""Cinderella's sets."""

from companion.referee.cinderella import explain
from companion.referee.sets.game import SetGame
from companion.rules.cinderella.model import SETS, Lay, State
from companion.rules.course import Course
from companion.rules.moves import IllegalMove, Seat


class CinderellaSets(SetGame[State]):
    size, names = 3, SETS

    def holder(self, state: State, name: str) -> Seat | None:
        return state.hand.holder(name)

    def open_sets(self, state: State) -> list[str]:
        return [name for name in state.deal.sets if name not in state.hand.laid]

    def refusal(self, state: State, seat: Seat, name: str) -> IllegalMove | None:
        return explain.refusal(state, Lay(seat, name))

    def scored_by_camera(self, course: Course[State]) -> list[str]:
        return [lay.set for lay in _lays(course, course.state.deals) if lay.by == "camera"]

    def next_set_ends_play(self, state: State, seat: Seat) -> bool:
        return state.is_on_last_set(seat)

    def sets_of_last_deal(self, course: Course[State]) -> set[str]:
        """Whether that hand was finished or void."""
        return {lay.set for lay in _lays(course, course.state.deals - 1)}


def _lays(course: Course[State], deal: int) -> list[Lay]:
    pairs = zip(course.moves, course.states, strict=False)
    return [move for move, state in pairs if isinstance(move, Lay) and not move.aside and state.deals == deal]


GAME = CinderellaSets()
