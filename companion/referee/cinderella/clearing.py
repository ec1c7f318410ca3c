"""Between two deals, the last hand's sets still lie on the table."""

from companion.rules.cinderella.model import Lay, State
from companion.rules.course import Course


def sets_of_last_deal(course: Course[State]) -> set[str]:
    """What was laid in the hand before this one, whether it was finished or void."""
    last = course.state.deals - 1
    return {
        move.set
        for move, state in zip(course.moves, course.states, strict=False)
        if isinstance(move, Lay) and not move.aside and state.deals == last
    }
