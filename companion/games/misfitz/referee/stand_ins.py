"""A figure that is begun unseen has another's name in a guess, until one of its cards shows."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from companion.games.misfitz.referee.memo import MisfitzGuess
from companion.games.misfitz.referee.moving import MoveExplainer
from companion.games.misfitz.referee.rates import CARD
from companion.games.misfitz.rules.model import Figure, Play, figure_of
from companion.referee.guesses import Guess
from companion.rules.moves import Move


def identified(mover: MoveExplainer, guess: MisfitzGuess, figure: str) -> Iterator[MisfitzGuess]:
    """A card of this figure has shown. It may be none of the guess's stand-ins, or any one."""
    if not guess.memo.stand_ins or guess.state.over:
        yield guess
        return
    unbegun = mover.next_move(guess).unbegun
    if figure in guess.memo.stand_ins and unbegun:
        guess = _renamed(mover, guess, figure, unbegun[-1])
    elif figure in guess.memo.stand_ins:
        guess = guess.times(1, replace(guess.memo, stand_ins=guess.memo.stand_ins - {figure}))
    yield guess
    awaited = guess.memo.stand_ins & {figure_of(each.what) for each in guess.memo.owed if each.sign is CARD}
    for stand_in in sorted(awaited) if figure in mover.next_move(guess).unbegun else ():
        named = _renamed(mover, guess, stand_in, figure)
        lays = (
            each.move for each in named.trail.back() if (mover.name_of(each.move) or "").startswith(figure)
        )
        chance = math.prod(map(mover.despite_answers, lays if mover.said else ())) / (len(unbegun) + 1)
        yield named.times(chance, replace(named.memo, stand_ins=named.memo.stand_ins - {figure}))


def _renamed(mover: MoveExplainer, guess: MisfitzGuess, old: str, new: str) -> MisfitzGuess:
    def name(was: str) -> str:
        return was.replace(old, new) if old in (was, figure_of(was)) else was

    def renamed(move: Move) -> Move:
        if isinstance(move, Play):
            return replace(move, card=name(move.card))
        return replace(move, figure=name(move.figure)) if isinstance(move, Figure) else move

    start = next(each for each in guess.trail.back() if mover.name_of(each.move) in (old, f"{old}-head"))
    later = guess.trail.after(start.moves - 1)
    trail = mover.replayed(start.before or start, ((renamed(each.move), each.evidence) for each in later))
    assert trail, "the rules treat all figures alike"
    owed = tuple(each._replace(what=name(each.what)) for each in guess.memo.owed)
    memo = replace(guess.memo, owed=owed, stand_ins=frozenset(map(name, guess.memo.stand_ins)))
    return Guess(guess.weight, trail, memo, guess.tally)
