""" "Drew a card": one press, before or just after the card is played."""

from collections.abc import Callable

from msgspec.structs import replace

from companion.referee.matters import By, Entry, Outcome, Scene, Verdict
from companion.referee.misfitz import laying
from companion.referee.misfitz.credit import last_card
from companion.referee.passes import Press
from companion.rules.misfitz.model import Play, State
from companion.rules.moves import IllegalMove, Pass, Seat

JUST_AFTER_S = 4.0
"""Too soon for the next player to have drawn and looked, so a shared press means the last card."""


class Draws:
    """What the referee remembers of drawing."""

    def __init__(self, refuse: Callable[[IllegalMove], None]) -> None:
        self.armed: Seat | None = None
        """The seat whose next card is a drawn one."""
        self.last_card_at = float("-inf")
        self.refuse = refuse


class Drew(Press[State]):
    def __init__(self, scene: Scene[State], seat: Seat | None, by: By, draws: Draws) -> None:
        super().__init__(scene, seat, by)
        self._draws = draws

    def judge(self) -> Verdict:
        state, draws = self.scene.state, self._draws
        if self.held:
            return Outcome.WAIT
        if state.over:
            return Outcome.DONE
        seat = state.turn if self.seat is None else self.seat
        if draws.armed == seat:
            draws.armed = None
        elif last := self._last_card():
            index, play = last
            drawn = replace(play, drawn=True)
            if refusal := self.scene.match.course.until(index).refusal(drawn):
                draws.refuse(refusal)
            elif not play.drawn:
                return Entry((drawn,), (index, index + 1))
        elif (refusal := laying.why_no_draw(state)) and (seat == state.turn or not state.reserve):
            draws.refuse(refusal)
        else:
            draws.armed = seat
        return Outcome.DONE

    def _last_card(self) -> tuple[int, Play] | None:
        """The card that this press is about, if it has been played."""
        course, state = self.scene.match.course, self.scene.state
        index, play = last_card(course) or (0, None)
        if not isinstance(play, Play):
            return None
        passed = [
            move.seat for move in course.moves[index + 1 :] if isinstance(move, Pass) and not move.aside
        ]
        if self.seat is None:
            recent = self.pressed_at - self._draws.last_card_at <= JUST_AFTER_S and not play.drawn
            meant = not passed and (recent or state.extra_go is not None)
        else:
            draws_anew = (self.seat == state.turn and not state.extra_go) or self.seat in passed[1:]
            meant = play.seat == self.seat and not draws_anew
        return (index, play) if meant else None
