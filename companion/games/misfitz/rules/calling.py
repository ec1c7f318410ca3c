"""Fairy Legend Misfitz, called aloud."""

from collections.abc import Iterator

from companion.games.misfitz.rules import telling
from companion.games.misfitz.rules.model import (
    FOR_A_HEAD,
    FOR_A_PASS,
    FOR_A_TRICK,
    STAKE,
    Figure,
    Play,
    State,
    cards_of,
    tale_of,
)
from companion.rules.calls import About, Calling, Sentence, deals, in_mid_sentence, turn_of
from companion.rules.moves import Move, Pass, Titles

ANY_HEAD = Sentence.of(About.WANTED, "Who has a head?")


def opening(state: State) -> list[Sentence]:
    return [deals(state.names[state.dealer]), *_payments(state)]


def move(before: State, made: Move, after: State, title: Titles) -> list[Sentence]:
    payments = _payments(after)
    if isinstance(made, Pass):
        name = before.names[made.seat]
        if payments == [_counters(f"{name} pays {FOR_A_PASS}")]:
            return [_pays_to_pass(name)]
        return [Sentence.of(About.DETAIL, f"{name} passes."), *payments]
    if not isinstance(made, Play | Figure):
        told = telling.tell(before, made, after, title).sentence
        return [Sentence.of(About.SCORE, f"{told}."), *payments]
    name = before.names[made.seat]
    if after.tricks == before.tricks:
        assert isinstance(made, Play)
        return [_plays(name, made.card, title), *payments]
    figure = after.tricks[made.seat][-1]
    whole = [_whole_tale(tale_of(figure), title)] * (tale_of(figure) in after.tales(made.seat))
    return [_wins(name, figure, title), *whole, *payments]


def prompt(before: State | None, state: State, title: Titles) -> list[Sentence]:
    new = [card for card in state.wanted if not before or card not in before.wanted]
    said = [_who_has(card, title) for card in new[-1:]]
    if not new and len(state.wanted) == 1 and state.turn == state.dealer:
        # Once a round, for those who have forgotten.
        said.append(Sentence(About.DETAIL, _who_has(state.wanted[0], title).pieces))
    if not state.wanted and (not before or before.played != state.played):
        said.append(ANY_HEAD)
    if state.options.to_the_holder:
        return said
    name = state.names[state.turn]
    return [*said, _extra_go(name) if state.extra_go else turn_of(name)]


def likely(state: State, title: Titles) -> Iterator[Sentence]:
    yield from (*opening(state), ANY_HEAD, _counters(f"Everyone puts in {STAKE}"))
    for name in state.names:
        yield from (turn_of(name), _pays_to_pass(name), _extra_go(name))
        yield from (_plays(name, cards_of(state.figures[0])[0], title), _wins(name, state.figures[0], title))
        yield from (_counters(f"{name} takes {amount}") for amount in (FOR_A_HEAD, FOR_A_TRICK))
    for figure in state.figures:
        head, body, legs = cards_of(figure)
        yield from (_plays(state.names[0], card, title) for card in (head, body))
        yield from (_who_has(body, title), _who_has(legs, title), _wins(state.names[0], figure, title))
    for name in state.names:
        yield _counters(f"{name} pays {FOR_A_PASS}")
        for amount in range(1, STAKE + 1):
            yield _counters(f"{name} borrows {amount} from the box")
            yield _counters(f"{name} gives {amount} back to the box")
    yield from (_whole_tale(tale_of(figure), title) for figure in state.figures)


def _payments(state: State) -> list[Sentence]:
    return [_counters(line) for line in telling.instructions(state, one_by_one=True)]


def _counters(line: str) -> Sentence:
    return Sentence.of(About.COUNTERS, f"{line}.")


def _pays_to_pass(name: str) -> Sentence:
    return Sentence.of(About.DETAIL, f"{name} passes, and pays {FOR_A_PASS}.")


def _plays(name: str, card: str, title: Titles) -> Sentence:
    return Sentence.of(About.DETAIL, f"{name} plays", f"{in_mid_sentence(title(card))}.")


def _wins(name: str, figure: str, title: Titles) -> Sentence:
    return Sentence.of(About.SCORE, f"{name} finishes", f"{in_mid_sentence(title(figure))}!")


def _whole_tale(tale: str, title: Titles) -> Sentence:
    return Sentence.of(About.SCORE, f"That is the whole tale of {title(tale)}!")


def _who_has(card: str, title: Titles) -> Sentence:
    return Sentence.of(About.WANTED, f"Who has {in_mid_sentence(title(card))}?")


def _extra_go(name: str) -> Sentence:
    return Sentence.of(About.DETAIL, f"{name} has an extra go.")


CALLING = Calling(opening, move, prompt, likely)
