"""Cinderella, called aloud."""

from collections.abc import Iterator

from companion.games.cinderella.rules.model import GOING_OUT, PRIZES, VALUES, Lay, State
from companion.games.cinderella.rules.telling import PRIZE_NAMES
from companion.rules.calls import About, Calling, Sentence, deals, scores, turn_of
from companion.rules.moves import Move, Titles

WITH_THE = {"blue-birds", "fairy-godmother", "coach", "ball-dress", "palace", "king-and-duke", "clock"}
WITH_THE |= {"glass-slipper"}
A_GOOD_HAND = 45
"""Points. Totals up to this many a hand are made ahead."""


def opening(state: State) -> list[Sentence]:
    return [deals(state.names[state.dealer])]


def move(before: State, made: Move, after: State, title: Titles) -> list[Sentence]:
    if not isinstance(made, Lay):
        return []
    name, ended = before.names[made.seat], len(after.finished) > len(before.finished)
    prize = (after.finished[-1] if ended else after.hand).prize(made.seat)
    said = [_lays(name, made.set, None if before.hand.prize(made.seat) else prize, title)]
    if ended:
        said.append(_goes_out(name))
    return said + (scores(after.names, after.scores) if ended and not after.over else [])


def prompt(before: State | None, state: State, title: Titles) -> list[Sentence]:
    if before and state.deals != before.deals:
        return opening(state)
    short = [seat for seat in state.seats if state.needs_finals(seat)]
    newly = [_needs_finals(state.names[seat]) for seat in short if not (before and before.needs_finals(seat))]
    return [*newly, turn_of(state.names[state.turn])]


def likely(state: State, title: Titles) -> Iterator[Sentence]:
    for name in state.names:
        yield from (deals(name), turn_of(name), _goes_out(name), _needs_finals(name))
        yield from (_lays(name, "palace", prize, title) for prize in PRIZES)
    for each in state.deal.sets:
        yield from (_lays(state.names[0], each, prize, title) for prize in (None, "prince"))
    for total in range(max(state.scores) + A_GOOD_HAND):
        yield from scores(state.names[:1], [total])


def _lays(name: str, laid: str, prize: str | None, title: Titles) -> Sentence:
    what = f"{'the ' * (laid in WITH_THE)}{title(laid)}, for {VALUES[laid]}"
    rest = (f"{what},", f"and takes {PRIZE_NAMES[prize]}.") if prize else (f"{what}.",)
    return Sentence.of(About.SCORE, f"{name} lays", *rest)


def _goes_out(name: str) -> Sentence:
    return Sentence.of(About.SCORE, f"{name} goes out, for {GOING_OUT}!")


def _needs_finals(name: str) -> Sentence:
    return Sentence.of(About.DETAIL, f"{name} needs a pair of finals to go out.")


CALLING = Calling(opening, move, prompt, likely)
