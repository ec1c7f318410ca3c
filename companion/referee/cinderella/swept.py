"""A table that was cleared though nobody had gone out: a last set was missed, or the deal was void."""

from functools import partial

from companion.referee.cinderella.claim import Claim
from companion.referee.cinderella.groups import open_sets
from companion.referee.matters import Entry, Matter, Outcome, Scene, Verdict
from companion.referee.questions import Choice, Question
from companion.rules.cinderella.model import Lay, Redeal, State
from companion.rules.moves import Seat


class Swept(Matter[State]):
    """It is only a notice until a new set has to wait for the answer."""

    def __init__(self, scene: Scene[State]) -> None:
        super().__init__(scene)
        self.since, self._deal = scene.table.now, scene.state.deals
        self._out: Seat | None = None
        self._void = False

    def judge(self) -> Verdict:
        state = self.scene.state
        if state.over or state.deals != self._deal:
            return Outcome.DONE
        if self._void:
            return Entry((Redeal(by="touch"),))
        if self._out is None or not state.is_on_last_set(self._out):
            return self.ask()
        lays = (Lay(self._out, name, by="touch") for name in open_sets(state))
        choices = [Choice(self.scene.title(lay.set), partial(self._enter, lay), lay.set) for lay in lays]
        text = f"Which set did {state.names[self._out]} go out with?"
        return Question(
            text, (*choices, Choice("Back", partial(self._went_out, None)), Choice("None", self.drop))
        )

    def ask(self) -> Question:
        state = self.scene.state
        choices = [
            Choice(f"{state.names[seat]} went out", partial(self._went_out, seat), seat=seat)
            for seat in state.seats
            if state.is_on_last_set(seat)
        ]
        choices += [Choice("Dealt again", self._deal_again), Choice("Same hand", self.drop)]
        return Question("Is the hand over?", tuple(choices), "The sets have gone, and I saw nobody go out.")

    def come_first(self) -> None:
        if self not in self.scene.queue:
            self.scene.queue.insert(0, self)

    def _went_out(self, seat: Seat | None) -> None:
        self._out = seat
        self.come_first()

    def _deal_again(self) -> None:
        self._void = True
        self.come_first()

    def _enter(self, lay: Lay) -> None:
        self._out = None
        self.scene.queue.insert(self.scene.queue.index(self), Claim(self.scene, lay.set, lay))
