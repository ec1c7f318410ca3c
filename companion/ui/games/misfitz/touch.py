"""Making Misfitz's moves by touch."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.referee.misfitz import MisfitzReferee
from companion.rules.misfitz import clauses
from companion.rules.misfitz.model import (
    CARDS,
    FOR_A_WRONG_CARD,
    FOR_HOLDING_BACK,
    Count,
    Exchange,
    Figure,
    HeldBack,
    Out,
    Play,
    State,
    WrongCard,
)
from companion.rules.moves import Move, Seat
from companion.rules.words import counted, listed, sentence
from companion.ui.games.misfitz.ledger import remark
from companion.ui.games.misfitz.offers import offers
from companion.ui.games.picker import Picker
from companion.ui.kit import Ask, Button, Stepper, pick_seat
from companion.ui.reasons import explain
from companion.ui.shell import Shell

if TYPE_CHECKING:
    from companion.ui.flow import Flow


class Touch:
    def __init__(
        self, shell: Shell, flow: "Flow", referee: MisfitzReferee, propose: Callable[[Move], None]
    ) -> None:
        self._flinch = shell.flinch
        self._pop_up, self._flow, self._referee, self._propose = shell.pop_up, flow, referee, propose

    @property
    def _state(self) -> State:
        state: State = self._flow.match.state
        return state

    def pick_card(self) -> None:
        whole = Button(text="A whole figure", act=self.pick_figure)
        question = f"What did {self._state.names[self._state.turn]} play?"
        self._pop_up(Picker(question, offers(self._state, "card"), self._flow.pack, self.play, [whole]))

    def pick_figure(self) -> None:
        question = f"Which figure did {self._state.names[self._state.turn]} lay?"
        figures = offers(self._state, "figure")
        self._pop_up(
            Picker(
                question, figures, self._flow.pack, lambda each: self._propose(Figure(self._state.turn, each))
            )
        )

    def play(self, card: str) -> None:
        move, pack = Play(self._state.turn, card), self._flow.pack
        if (refusal := self._flow.match.course.refusal(move)) is None:
            self._flinch()
            self._propose(move)
            return
        fine = Button(
            text=f"Wrong card (pay {FOR_A_WRONG_CARD})", act=partial(self._propose, WrongCard(move.seat))
        )
        heading = sentence(refusal.sentence(pack.title))
        self._pop_up(explain(heading, refusal.clause, buttons=[fine, Button(text="Never mind", kind="main")]))

    def drew(self) -> None:
        self._referee.press(None, long=True, by="touch")

    def ask_who_is_out(self) -> None:
        self._pop_up(
            pick_seat("Who has no cards left?", self._state.names, lambda seat: self._propose(Out(seat)))
        )

    def ask_who_played(self) -> None:
        names, seats = self._state.names, self._referee.can_credit
        if seats:
            buttons = [
                Button(text=names[each], seat=each, act=partial(self._referee.credit, each)) for each in seats
            ]
            self._pop_up(Ask("Who played the last card?", buttons=[*buttons, Button(text="Cancel")]))

    def ask_about(self, seat: Seat) -> None:
        state, pack = self._state, self._flow.pack
        won = [pack.title(figure) for figure in state.tricks[seat]]
        tricks = counted(len(won), "trick") + (f": {listed(won)}" if 0 < len(won) <= 8 else "")
        detail = f"{remark(state, seat)}. {counted(state.cards[seat], 'card')} in hand. {tricks}."
        acts = {
            "Why these counters?": partial(self._flow.table.show_reasons, seat),
            "Recount the hand": partial(self._recount, seat),
            "Swapped cards": partial(self._swap, seat),
            f"Wrong card (pay {FOR_A_WRONG_CARD})": partial(self._propose, WrongCard(seat)),
            f"Held back (pay {FOR_HOLDING_BACK})": partial(self._propose, HeldBack(seat)),
        }
        buttons = [Button(text=text, points=18, act=act) for text, act in acts.items()]
        self._pop_up(Ask(state.names[seat], detail, [*buttons, Button(text="Close", kind="main")]))

    def ask_about_pool(self) -> None:
        buttons = [
            Button(text="Ledger", act=self._flow.table.show_reasons),
            Button(text="Close", kind="main"),
        ]
        self._pop_up(explain(f"The pool holds {self._state.pool}", clauses.REFILL, buttons=buttons))

    def recount_reserve(self) -> None:
        def recount(reserve: int) -> None:
            state = self._state
            self._propose(Count(state.turn, state.cards[state.turn], reserve))

        self._pop_up(Stepper("Cards in the reserve", self._state.reserve, range(len(CARDS) + 1), recount))

    def _recount(self, seat: Seat) -> None:
        prompt, cards = f"Cards in {self._state.names[seat]}'s hand", self._state.cards[seat]
        self._pop_up(
            Stepper(prompt, cards, range(1, len(CARDS) + 1), lambda n: self._propose(Count(seat, n)))
        )

    def _swap(self, seat: Seat) -> None:
        question = f"Whom did {self._state.names[seat]} swap with?"
        self._pop_up(
            pick_seat(question, self._state.names, lambda other: self._propose(Exchange(seat, other)))
        )
