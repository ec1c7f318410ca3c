"""Families, called aloud."""

from collections.abc import Iterator

from companion.games.families.rules.model import Lay, State, Turn
from companion.rules.calls import About, Calling, Sentence, deals, in_mid_sentence, scores, turn_of
from companion.rules.moves import Move, Titles
from companion.rules.sets import USUAL_VALUE

ONE_LEFT = Sentence.of(About.DETAIL, "One set to go.")
MOST_AHEAD = 60
"""Totals up to this are made ahead."""


def opening(state: State) -> list[Sentence]:
    return [deals(state.names[state.dealer])]


def move(before: State, made: Move, after: State, title: Titles) -> list[Sentence]:
    if isinstance(made, Turn):
        return [turn_of(after.names[made.seat])]
    if not isinstance(made, Lay):
        return []
    name = after.names[made.seat]
    total = [] if after.over else scores([name], [after.scores[made.seat]])
    return [_lays(name, made.set, after, title), *total, *[ONE_LEFT] * (len(after.to_lay) == 1)]


def prompt(before: State | None, state: State, title: Titles) -> list[Sentence]:
    return [] if before and before.turn == state.turn else [turn_of(state.names[state.turn])]


def likely(state: State, title: Titles) -> Iterator[Sentence]:
    yield from (*opening(state), *map(turn_of, state.names), ONE_LEFT)
    yield from (_lays(name, each, state, title) for name in state.names for each in state.values)
    for total in range(min(sum(state.values.values()), MOST_AHEAD) + 1):
        yield from scores(state.names[:1], [total])


def _lays(name: str, laid: str, state: State, title: Titles) -> Sentence:
    value = state.values[laid]
    worth = "" if value == USUAL_VALUE else f", for {value}"
    return Sentence.of(About.SCORE, f"{name} lays", f"{in_mid_sentence(title(laid))}{worth}.")


CALLING = Calling(opening, move, prompt, likely)
