"""Families in sentences and sheets."""

from collections.abc import Sequence
from itertools import groupby

from companion.games.families.rules.model import Lay, State, Turn
from companion.rules.game import Cue, Feats, ScoreSheet, Told
from companion.rules.moves import Move, Titles
from companion.rules.words import change_of_outcome, changes_of_points, tell_common


def tell(before: State, move: Move, after: State, title: Titles) -> Told:
    match move:
        case Lay():
            words = f"{before.names[move.seat]} lays {title(move.set)} for {before.values[move.set]}"
            return Told(words, Cue.WIN if after.over else Cue.SCORE, (move.set,))
        case Turn():
            return Told(f"{before.names[move.seat]} takes the turn", Cue.PASS)
    return tell_common(before, move, "point")


def differences(old: State, new: State) -> list[str]:
    return changes_of_points(old, new) + change_of_outcome(old, new)


def sheet(states: Sequence[State]) -> ScoreSheet:
    state = states[-1]
    sets = "Sets", tuple(len(state.sets(seat)) for seat in state.seats)
    adjusted = [("By hand", state.adjustments)] * any(state.adjustments)
    running = tuple(scores for scores, _ in groupby(each.scores for each in states))
    return ScoreSheet((sets, *adjusted, ("Total", state.scores)), running)


def feats(state: State) -> tuple[Feats, ...]:
    return tuple(Feats(best=state.scores[seat], prizes=len(state.sets(seat))) for seat in state.seats)
