"""An open figure that left the table before its legs were seen."""

from collections.abc import Sequence
from functools import partial

from companion.referee.matters import Matter, Outcome, Scene, Verdict
from companion.referee.misfitz.offer import Offer
from companion.referee.passes import passes_to, who_passes
from companion.referee.questions import Choice, Question
from companion.rules.misfitz.model import ExtraGo, State, cards_of
from companion.rules.moves import Seat
from vision.view import Lying

MOVING_S = 1.0
"""A figure that is pushed to another place is read there within this time."""
CARRIED_S = 3.0
"""Or within this, while an arm is still about."""
FEW_SEATS = 5
"""Up to this many, each has a button of its own."""


class Vanished(Matter[State]):
    def __init__(self, scene: Scene[State], figure: str, cards: Sequence[Lying]) -> None:
        super().__init__(scene)
        self.figure, self.cards = figure, cards
        self._since = scene.table.now

    def judge(self) -> Verdict:
        state, table = self.scene.state, self.scene.table
        missing = [card for card in cards_of(self.figure) if card not in state.played]
        if state.over or not missing or missing[0] not in state.wanted:
            return Outcome.DONE
        if not self.asked and not table.lasted(self._since, CARRIED_S if table.busy else MOVING_S):
            return Outcome.WAIT
        order = self.scene.seats_from_turn() * 2
        seats = order[state.extra_go is ExtraGo.AFTER_LEGS :][: len(missing)]
        choices = [Choice("Yes", partial(self._finish, missing, seats), seat=seats[-1])]
        if len(missing) == 1 and len(state.names) <= FEW_SEATS:
            others = [seat for seat in self.scene.seats_from_turn() if seat != seats[0]]
            choices += self.seat_choices(others, lambda seat: self._finish(missing, [seat]))
        else:
            choices.append(Choice("Someone else", partial(self._finish, missing, [None] * len(missing))))
        choices.append(Choice("No, still open", self.drop))
        detail = f"{self.scene.title(self.figure)} has left the table, and I did not see the legs. "
        if len(missing) > 1:
            detail += f"Yes also gives {state.names[seats[0]]} the body. "
        detail += who_passes(state, passes_to(state, seats[0]))
        return Question(
            f"Did {state.names[seats[-1]]} finish it?", tuple(choices), detail.strip(), cards_of(self.figure)
        )

    def _finish(self, missing: Sequence[str], seats: Sequence[Seat | None]) -> None:
        offers = [Offer(self.scene, card) for card in missing]
        for offer, seat in zip(offers, seats, strict=True):
            if seat is None:
                offer.pick(offer.ask_who)
            else:
                offer.credit(seat)
        place = self.scene.queue.index(self)
        self.scene.queue[place : place + 1] = offers
