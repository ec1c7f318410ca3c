"""The question about a table that was cleared though nobody had gone out."""

from functools import partial

from companion.referee.cinderella.game import GAME
from companion.referee.context import RefereeContext
from companion.referee.questions import Choice, Question
from companion.referee.sets.evidence import SetLaid, Swept
from companion.referee.sets.explain import owner_of
from companion.rules.cinderella.model import State
from companion.rules.moves import Seat


def ask_whether_hand_is_over(context: RefereeContext[State], swept: Swept, state: State) -> Question:
    same_hand = partial(context.log.remove, [swept])

    def went_out(seat: Seat, name: str) -> None:
        context.pages.clear()
        since = next((each for each in context.log.after(swept) if isinstance(each, SetLaid)), None)
        if since and (since.name, owner_of(since)) == (name, seat):
            # They mean the set that lies there now: the others had only been put away.
            same_hand()
            context.settle(since, seat=seat)
        else:
            context.log.add(SetLaid(name, by="touch", seat=seat), before=swept)

    def ask_set(seat: Seat) -> Question:
        choices = [
            Choice(context.title(name), partial(went_out, seat, name), name) for name in GAME.open_sets(state)
        ]
        text = f"Which set did {state.names[seat]} go out with?"
        return Question(text, (*choices, context.go_back(), Choice("None", same_hand)))

    choices = [
        context.open_page(swept, f"{state.names[seat]} went out", partial(ask_set, seat), seat)
        for seat in state.seats
        if state.is_on_last_set(seat)
    ]
    choices += [
        Choice("Dealt again", partial(context.settle, swept, dealt_again=True)),
        Choice("Same hand", same_hand),
    ]
    return Question("Is the hand over?", tuple(choices), "The sets have gone, and I saw nobody go out.")
