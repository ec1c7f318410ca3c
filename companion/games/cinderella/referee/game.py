"""Cinderella's sets."""

from itertools import takewhile

from companion.games.cinderella.referee import explain
from companion.games.cinderella.referee.evidence import SetLaid
from companion.games.cinderella.rules.model import SETS, Lay, State
from companion.referee.guesses import Trail
from companion.referee.sets.game import SetGame
from companion.rules.moves import IllegalMove, Seat


class CinderellaSets(SetGame[State]):
    size, names, evidence = 3, SETS, SetLaid

    def holder(self, state: State, name: str) -> Seat | None:
        return state.hand.holder(name)

    def open_sets(self, state: State) -> list[str]:
        return explain.open_sets(state)

    def refusal(self, state: State, seat: Seat, name: str) -> IllegalMove | None:
        return explain.refusal(state, Lay(seat, name))

    def next_set_ends_play(self, state: State, seat: Seat) -> bool:
        return state.is_on_last_set(seat)

    def sets_of_last_deal(self, trail: Trail[State]) -> set[str]:
        """Whether that hand was finished or void."""
        deal = trail.state.deals - 1
        recent = takewhile(lambda each: each.state.deals >= deal, trail.back())
        lays = (each.move for each in recent if each.before and each.before.state.deals == deal)
        return {lay.set for lay in lays if isinstance(lay, Lay) and not lay.aside}


GAME = CinderellaSets()
