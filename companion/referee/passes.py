"""A press for a pass, and the passes that nobody pressed for."""

from collections.abc import Sequence

from companion.referee.matters import By, Entry, Matter, Outcome, Scene, Verdict
from companion.referee.questions import Choice, Question
from companion.rules.game import S, State
from companion.rules.moves import Pass, Seat
from companion.rules.words import listed

BEHIND_AN_ARM_S = 1.5
"""The longest that a press waits for a moving arm, which more often brings a counter than a card."""
BEHIND_A_CARD_S = 3.0
"""The longest that it waits in all, on the app's own clock, in case the camera has stalled."""
MOST_NAMES = 3


def passes_to(state: State, seat: Seat, at_least: int = 0) -> tuple[Pass, ...]:
    """The passes that bring the turn to a seat."""
    players = len(state.names)
    number = at_least + (seat - state.turn - at_least) % players
    return tuple(Pass((state.turn + step) % players, by="touch") for step in range(number))


def who_passes(state: State, passes: Sequence[Pass]) -> str:
    if len(passes) > MOST_NAMES:
        return f"Yes enters {len(passes)} passes first."
    names = listed(state.names[each.seat] for each in passes)
    return f"Yes enters {'a pass' if len(passes) == 1 else 'passes'} for {names} first." if passes else ""


class Press(Matter[S]):
    """A press made while a card is being read waits behind that card."""

    def __init__(self, scene: Scene[S], seat: Seat | None, by: By | None) -> None:
        super().__init__(scene)
        self.seat, self.by = seat, by
        self.held = scene.table.busy
        self.pressed_at, self._table_time = scene.clock(), scene.table.now

    def release_if_due(self) -> None:
        table = self.scene.table
        arm_stays = not table.reading and table.lasted(self._table_time, BEHIND_AN_ARM_S)
        if not table.busy or arm_stays or self.scene.clock() - self.pressed_at >= BEHIND_A_CARD_S:
            self.held = False


class Passing(Press[S]):
    def __init__(self, scene: Scene[S], seat: Seat | None, by: By | None, at: float | None = None) -> None:
        super().__init__(scene, seat, by)
        self._at = at
        self._agreed = False

    @property
    def early_mover(self) -> Seat | None:
        return self.seat

    def judge(self) -> Verdict:
        state = self.scene.state
        if state.over:
            return Outcome.DONE
        if self.held:
            return Outcome.WAIT
        move = Pass(state.turn if self.seat is None else self.seat, by=self.by, at=self._at)
        if not self.scene.match.course.refusal(move):
            return Entry((move,))
        between = passes_to(state, move.seat)
        if self._agreed:
            return Entry((*between, move))
        return Question(
            f"Is it {state.names[move.seat]}'s turn already?",
            (Choice("Yes, pass", self._agree, seat=move.seat), Choice("No", self.drop)),
            f"The light is on {state.names[state.turn]}. {who_passes(state, between)}",
        )

    def _agree(self) -> None:
        self._agreed = True
