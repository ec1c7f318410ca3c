"""The part of explaining a set that is the same in any game."""

from collections.abc import Collection
from typing import Any

from companion.referee.explainer import Explainer
from companion.referee.guesses import M, Trail
from companion.referee.sets import rates
from companion.referee.sets.evidence import SetLaid
from companion.rules.game import S
from companion.rules.moves import Move, Seat


class SetsExplainer(Explainer[S, M]):
    @staticmethod
    def name_of(move: Move) -> str | None:
        return None if move.aside else getattr(move, "set", None)

    @staticmethod
    def was_missed(lay: Trail[Any]) -> bool:
        """Never: no later card shows a set, so the players have been asked."""
        return False

    def readings(self, laid: SetLaid, open_sets: Collection[str]) -> dict[str, float]:
        """What it may really be, and how likely each would be to look like this."""
        looks = (
            {}
            if laid.sure
            else dict.fromkeys(open_sets, rates.NO_LOOK) | dict.fromkeys(laid.guesses[:3], rates.OTHER_LOOK)
        )
        looks |= {fact.laid: rates.OTHER_LOOK for fact, _ in self.named() if fact.laid}
        return looks | {laid.name: rates.FIRST_LOOK}

    def seen_again(self, laid: SetLaid, holder: Seat, trail: Trail[S], open_sets: int) -> float:
        """For a set that a guess has already. If it was laid unseen, this shows which of the sets it was."""
        lay = next(each for each in trail.back() if self.name_of(each.move) == laid.name)
        if lay.move.inferred:
            return rates.LISTED_LATE * (open_sets + 1) * rates.owner(laid, holder)
        at_home = 1.0 if laid.unclear or not laid.gaps else rates.by_place(laid.gaps[holder])
        return max(at_home * (not laid.second), rates.SEEN_TWICE) * self.anybodys(laid, trail.state)

    def anybodys(self, laid: SetLaid, state: S) -> float:
        """How well its likeliest owner fits. Giving it to nobody is measured against that."""
        return max(rates.owner(laid, seat) for seat in range(len(state.names)))
