"""Snap: the first to win three piles wins."""

from dataclasses import dataclass, replace

from companion.rules.game import Cue, Feats, Rules, ScoreSheet, Told
from companion.rules.moves import Clause, IllegalMove, Move, leaders

WINNING = Clause("rule 1", "Call Snap to win the pile. Three piles win the game.")


class Snap(Move, frozen=True, tag="snap"):
    seat: int


@dataclass(frozen=True)
class State:
    names: tuple
    dealer: int
    scores: tuple
    turn: int = 0

    @property
    def over(self):
        return max(self.scores) == 3

    @property
    def winners(self):
        return leaders(self.scores) if self.over else ()


def apply(state, move):
    if state.over or not isinstance(move, Snap):
        raise IllegalMove(WINNING, "there is no pile to win")
    return replace(state, scores=tuple(won + (seat == move.seat) for seat, won in enumerate(state.scores)))


RULES = Rules(
    name="snap",
    title="Snap",
    players=range(2, 5),
    unit="pile",
    feat_titles=("Most piles", "Prizes"),
    moves=(Snap,),
    options=lambda players: (),
    start=lambda header: State(header.names, header.dealer, (0,) * len(header.players)),
    apply=apply,
    summary=lambda state: {"totals": list(state.scores)},
    tell=lambda before, move, after, title: Told(f"{before.names[move.seat]} calls Snap", Cue.SCORE),
    differences=lambda old, new: [],
    sheet=lambda states: ScoreSheet((("Piles", states[-1].scores),), tuple(each.scores for each in states)),
    feats=lambda state: tuple(Feats(best=won, prizes=0) for won in state.scores),
    silent_passes=lambda state: False,
    has_turns=lambda state: False,
)
