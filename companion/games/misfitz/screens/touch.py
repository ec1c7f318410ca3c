"""Making Misfitz's moves by touch."""

from collections.abc import Callable
from functools import partial

from companion.games.misfitz.referee.referee import MisfitzReferee
from companion.games.misfitz.rules import clauses
from companion.games.misfitz.rules.model import (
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
from companion.games.misfitz.screens.ledger import remark
from companion.games.misfitz.screens.offers import needless_moves, offers
from companion.rules.moves import Move, Pass, Seat
from companion.rules.words import counted, listed, sentence
from companion.ui.host import Controller, Host
from companion.ui.kit import Ask, Button, Dialog, Stepper, pick_seat
from companion.ui.moves.latest import last_step
from companion.ui.moves.listing import MovesPage, ask_about_move
from companion.ui.picker import Picker
from companion.ui.reasons import explain

WHO_PLAYED = "Who played the last card?"
FINES: dict[type[WrongCard | HeldBack], str] = {
    WrongCard: f"Wrong card (pay {FOR_A_WRONG_CARD})",
    HeldBack: f"Held back (pay {FOR_HOLDING_BACK})",
}


class TouchMoves:
    def __init__(
        self,
        shell: Host,
        controller: Controller,
        referee: MisfitzReferee,
        propose: Callable[[Move], None],
    ) -> None:
        self._shell, self._pop_up = shell, shell.pop_up
        self._controller, self._referee, self._propose = controller, referee, propose
        self._about_next_card: Dialog | None = None
        self._about_last_card: Dialog | None = None

    @property
    def _state(self) -> State:
        state: State = self._controller.match.state
        return state

    @property
    def _player(self) -> str | None:
        """Who plays the next card, unless it may be anyone. Only the seat on turn can have drawn it."""
        state = self._state
        anyone = state.options.to_the_holder and not self._referee.drawn_armed
        return None if anyone else state.names[state.turn]

    def close_questions(self, cards_changed: bool) -> None:
        """The game has changed, so the seats and cards that they offer are out of date."""
        if self._about_next_card:
            self._about_next_card.close()
        if self._about_last_card and cards_changed:
            self._about_last_card.close()

    def pick_card(self) -> None:
        whole = Button(text="A whole figure", act=self.pick_figure)
        question = f"What did {self._player} play?" if self._player else "Which card was played?"
        self._ask(Picker(question, offers(self._state, "card"), self._controller.pack, self.play, [whole]))

    def pick_figure(self) -> None:
        def lay(figure: str) -> None:
            question = f"Who laid {self._controller.pack.title(figure)}?"
            self._with_seat(question, lambda seat: self._propose(Figure(seat, figure)))

        question = f"Which figure did {self._player} lay?" if self._player else "Which figure was laid?"
        self._ask(Picker(question, offers(self._state, "figure"), self._controller.pack, lay))

    def play(self, card: str) -> None:
        def play_for(seat: Seat) -> None:
            self._shell.ignore_taps()
            self._propose(Play(seat, card))

        title = self._controller.pack.title
        for_seat = partial(self._with_seat, f"Who played {title(card)}?")
        if (refusal := self._controller.match.playthrough.refusal(Play(self._state.turn, card))) is None:
            for_seat(play_for)
            return
        buttons = [Button(text="Never mind", kind="main")]
        if self._state.options.has_counters:
            fine = partial(for_seat, lambda seat: self._propose(WrongCard(seat)))
            buttons.insert(0, Button(text=FINES[WrongCard], act=fine))
        self._pop_up(explain(sentence(refusal.sentence(title)), refusal.clause, buttons=buttons))

    def drew(self) -> None:
        self._referee.press(None, long=True, by="touch")

    def ask_who_is_out(self) -> None:
        self._pop_up(
            pick_seat("Who has no cards left?", self._state.names, lambda seat: self._propose(Out(seat)))
        )

    def ask_about_latest(self) -> None:
        """A tap on the last step's sentence."""
        match = self._controller.match
        step = last_step(match.playthrough, self._controller.live_game.last_change)
        passes = [
            at for at in step if isinstance(move := match.playthrough.moves[at], Pass) and move.inferred
        ]
        if not passes:
            self.ask_who_played()
        elif len(step) == 1:
            card = [Button(text=WHO_PLAYED, act=self.ask_who_played)] if self._referee.can_credit else []
            ask_about_move(self._shell, match, step[0], self._controller.pack.title, *card)
        elif any(isinstance(match.playthrough.moves[at], Play | Figure) for at in step):
            self.ask_who_played(Button(text="Change a pass", act=self._show_moves))
        else:
            self._show_moves()

    def ask_who_played(self, *others: Button) -> None:
        names, seats = self._state.names, self._referee.can_credit
        if seats:
            buttons = [
                Button(text=names[each], seat=each, act=partial(self._referee.credit, each)) for each in seats
            ]
            self._about_last_card = Ask(WHO_PLAYED, buttons=[*buttons, *others, Button(text="Cancel")])
            self._pop_up(self._about_last_card)

    def ask_about(self, seat: Seat) -> None:
        state, pack = self._state, self._controller.pack
        won = [pack.title(figure) for figure in state.tricks[seat]]
        tricks = counted(len(won), "trick") + (f": {listed(won)}" if 0 < len(won) <= 8 else "")
        counters = f"{remark(state, seat)}. " if state.options.has_counters else ""
        detail = f"{counters}{counted(state.cards[seat], 'card')} in hand. {tricks}."
        fines = [kind for kind in FINES if kind not in needless_moves(state)]
        acts = {
            f"Why these {self._controller.game_ui.ledger_of(state)}?": partial(
                self._controller.table.show_reasons, seat
            ),
            "Recount the hand": partial(self._recount, seat),
            "Swapped cards": partial(self._swap, seat),
            **{FINES[kind]: partial(self._propose, kind(seat)) for kind in fines},
        }
        buttons = [Button(text=text, points=18, act=act) for text, act in acts.items()]
        self._pop_up(Ask(state.names[seat], detail, [*buttons, Button(text="Close", kind="main")]))

    def ask_about_pool(self) -> None:
        buttons = [
            Button(text="Ledger", act=self._controller.table.show_reasons),
            Button(text="Close", kind="main"),
        ]
        self._pop_up(explain(f"The pool holds {self._state.pool}", clauses.REFILL, buttons=buttons))

    def recount_reserve(self) -> None:
        def recount(reserve: int) -> None:
            state = self._state
            self._propose(Count(state.turn, state.cards[state.turn], reserve))

        self._pop_up(Stepper("Cards in the reserve", self._state.reserve, range(len(CARDS) + 1), recount))

    def _ask(self, question: Dialog) -> None:
        self._about_next_card = question
        self._pop_up(question)

    def _with_seat(self, question: str, then: Callable[[Seat], None]) -> None:
        if self._player:
            then(self._state.turn)
        else:
            self._ask(pick_seat(question, self._state.names, then))

    def _show_moves(self) -> None:
        self._shell.show(MovesPage(self._shell, self._controller.match))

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
