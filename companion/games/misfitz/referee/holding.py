"""Who is likely to hold a card that fits. It follows from the sizes of the hands and from who has passed."""

import math
from functools import lru_cache
from typing import NamedTuple

from companion.games.misfitz.referee import rates
from companion.games.misfitz.rules.model import FIGURES, PARTS, ExtraGo, Figure, Play, State, cards_of
from companion.rules.moves import Seat

ANY_HEAD = "head"


class SeatsThatPassed(NamedTuple):
    """The seats that have passed since a card would have fitted, each as a bit."""

    heads: int = 0
    wanted: tuple[int, ...] = ()
    """For each of the state's wanted cards."""


class NextMove(NamedTuple):
    """The chance of each thing that may be done next. All the heads count as one card, `ANY_HEAD`."""

    stuck: float
    """Nobody who may play holds a card that fits."""
    plays: dict[str, tuple[tuple[Seat, float], ...]]
    """By card, from the hand."""
    drawn: dict[str, float]
    """By card, once the seat on turn has drawn."""
    keeps: float
    """The drawn card is not played."""
    wholes: tuple[tuple[Seat, float], ...]
    """For any one figure that has not been begun."""
    unbegun: tuple[str, ...]
    turn: Seat

    def ways_to_lay(self, name: str, drew: bool, unseen_draw: float) -> list[tuple[float, Play | Figure]]:
        """For one card or whole figure. `drew` says that the seat on turn has been seen to draw."""
        figure, _, part = name.rpartition("-")
        if part not in PARTS:
            may_lay = name in self.unbegun and not drew
            return [(chance, Figure(seat, name)) for seat, chance in self.wholes if may_lay]
        card, copies = (ANY_HEAD, len(self.unbegun)) if part == "head" else (name, 1)
        if card not in self.plays or (card == ANY_HEAD and figure not in self.unbegun):
            return []
        ways: list[tuple[float, Play | Figure]] = []
        if not drew:
            ways += [(chance / copies, Play(seat, name)) for seat, chance in self.plays[card]]
        if chance := self.drawn.get(card, 0.0) / copies:
            ways.append(
                (chance * (1 if drew else self.stuck * unseen_draw), Play(self.turn, name, drawn=True))
            )
        return ways


@lru_cache(maxsize=1024)
def next_move(state: State, lacking: SeatsThatPassed) -> NextMove:
    players, unbegun = len(state.names), _unbegun(state.options.without, state.played)
    turns = [(state.turn + step) % players for step in range(players if state.options.to_the_holder else 1)]
    held: dict[str, list[float]] = {}
    drawn: dict[str, float] = {}
    for card, passed in _fitting(state, lacking, bool(unbegun)):
        places = [_unknown_cards(state, seat, passed) for seat in state.seats]
        copies, everywhere = len(unbegun) if card == ANY_HEAD else 1, sum(places) + state.reserve
        most = rates.MOST_WITH_A_HEAD if card == ANY_HEAD and state.played else 1 - rates.HELD_BACK
        held[card] = [min(1 - (1 - places[seat] / everywhere) ** copies, most) for seat in turns]
        if can_draw(state) and (state.options.draw == "plays" or not state.opened):
            drawn[card] = copies / (everywhere - sum(places[seat] for seat in turns))
    stuck, plays = _to_the_holder(turns, held) if state.options.to_the_holder else _in_turn(state.turn, held)
    lucky = max(sum(drawn.values()) / (1 - rates.HELD_BACK), 1)
    drawn = {card: chance / lucky for card, chance in drawn.items()}
    everywhere = sum(state.cards) + state.reserve
    wholes = tuple((seat, _holds_a_whole(state, seat, everywhere)) for seat in turns)
    return NextMove(
        stuck, plays, drawn, 1 - sum(drawn.values()), wholes if unbegun else (), unbegun, state.turn
    )


def can_draw(state: State) -> bool:
    return state.reserve > 0 and not state.extra_go


def after_passing(state: State, lacking: SeatsThatPassed) -> SeatsThatPassed:
    """The seat on turn has shown that it holds nothing that fits. With play to the holder, all have."""
    seats = -1 if state.options.to_the_holder else 1 << state.turn
    may_open = state.options.variant == "alternative" or not state.wanted
    may_add = state.extra_go is not ExtraGo.AFTER_LEGS
    return SeatsThatPassed(
        lacking.heads | seats * may_open, tuple(each | seats * may_add for each in lacking.wanted)
    )


def after_laying(before: State, after: State, lacking: SeatsThatPassed) -> SeatsThatPassed:
    passed = dict(zip(before.wanted, lacking.wanted, strict=True))
    # While one figure is open, any hand may draw a head and keep it.
    heads = lacking.heads if after.options.variant == "alternative" or not after.wanted else 0
    return SeatsThatPassed(heads, tuple(passed.get(card, 0) for card in after.wanted))


@lru_cache(maxsize=64)
def _unbegun(without: frozenset[str], played: frozenset[str]) -> tuple[str, ...]:
    return tuple(each for each in FIGURES if each not in without and cards_of(each)[0] not in played)


def _fitting(state: State, lacking: SeatsThatPassed, heads_remain: bool) -> list[tuple[str, int]]:
    wanted = (
        [] if state.extra_go is ExtraGo.AFTER_LEGS else list(zip(state.wanted, lacking.wanted, strict=True))
    )
    may_open = heads_remain and (state.options.variant == "alternative" or not state.wanted)
    return wanted + [(ANY_HEAD, lacking.heads)] * may_open


def _unknown_cards(state: State, seat: Seat, passed: int) -> float:
    """How many of a seat's cards may be the one. Where a drawn card waits, a pass leaves that card."""
    cards = max(state.cards[seat], rates.MISDEALT)
    if not passed >> seat & 1:
        return cards
    return rates.HELD_BACK * cards + (state.options.draw == "waits" and state.options.deal != "all")


def _holds_a_whole(state: State, seat: Seat, everywhere: int) -> float:
    """For any one figure. It is laid at the first chance, so later on only a draw can make it."""
    cards = max(state.cards[seat], len(PARTS))
    first_round = len(state.played) < len(state.names) + len(PARTS)
    just_drawn = len(PARTS) / cards * (state.reserve > 0)
    return (cards / everywhere) ** len(PARTS) * (1 if first_round else max(just_drawn / 2, rates.WHOLE_KEPT))


def _in_turn(
    seat: Seat, held: dict[str, list[float]]
) -> tuple[float, dict[str, tuple[tuple[Seat, float], ...]]]:
    stuck = max(math.prod(1 - chance for (chance,) in held.values()), rates.LEAST_STUCK)
    total = sum(chance for (chance,) in held.values())
    return stuck, {card: ((seat, (1 - stuck) * chance / total),) for card, (chance,) in held.items()}


def _to_the_holder(
    turns: list[Seat], held: dict[str, list[float]]
) -> tuple[float, dict[str, tuple[tuple[Seat, float], ...]]]:
    """Only one card fits, or any head. The first in turn who has a head plays it, as a rule."""
    for card, chances in held.items():
        if card != ANY_HEAD:
            return max(1 - sum(chances), rates.HELD_BACK), {card: tuple(zip(turns, chances, strict=True))}
        stuck, in_order = 1.0, []
        for chance in chances:
            in_order.append(stuck * chance)
            stuck *= 1 - chance
        shares = (
            (1 - rates.JUMPING_IN) * first + rates.JUMPING_IN * (1 - stuck) * chance / sum(chances)
            for first, chance in zip(in_order, chances, strict=True)
        )
        return max(stuck, rates.LEAST_STUCK), {card: tuple(zip(turns, shares, strict=True))}
    return 1.0, {}
