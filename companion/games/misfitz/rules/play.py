"""Fairy Legend Misfitz: what each move does."""

from typing import TypeVar

from msgspec.structs import replace

from companion.games.misfitz.rules import clauses, model
from companion.games.misfitz.rules.model import (
    CARDS,
    FIGURES,
    PARTS,
    Count,
    Exchange,
    ExtraGo,
    Figure,
    HeldBack,
    Out,
    Payment,
    Play,
    State,
    WrongCard,
    cards_of,
    figure_of,
    part_of,
)
from companion.rules.moves import (
    BY_HAND,
    Adjust,
    Clause,
    End,
    Id,
    IllegalMove,
    Move,
    Pass,
    Seat,
    Unknown,
    check_seat,
    leaders,
    seat_of,
)

T = TypeVar("T")


def apply(state: State, move: Move) -> State:
    if (seat := seat_of(move)) is not None:
        check_seat(seat, len(state.names))
    if state.over and not isinstance(move, Adjust):
        raise IllegalMove(clauses.THE_END, "the game is over")
    if isinstance(move, Play | Pass | Figure) and move.seat != state.turn:
        state = _jump_turn(state, move)
    state = replace(state, payments=())
    match move:
        case Play():
            _check_card(state, move.card)
            if move.drawn:
                _check_drawn(state)
            return _play(state, move)
        case Pass():
            return _pass(state, move.seat)
        case Figure():
            return _lay_figure(state, move)
        case Exchange():
            check_seat(move.other, len(state.names))
            if move.other == move.seat:
                raise IllegalMove(clauses.WHOLE_FIGURE, "an exchange needs another player")
            return state
        case WrongCard():
            return _transfer(state, move.seat, -model.FOR_A_WRONG_CARD, clauses.WRONG_CARD)
        case HeldBack():
            return _transfer(state, move.seat, -model.FOR_HOLDING_BACK, clauses.HELD_BACK)
        case Count():
            return _count(state, move)
        case Out():
            return _finish(replace(state, cards=_with(state.cards, move.seat, 0)))
        case Adjust():
            if not state.options.has_counters:
                raise IllegalMove(BY_HAND, "this game is played with no counters")
            if move.amount > state.pool:
                raise IllegalMove(BY_HAND, "the pool holds only {pool}", pool=state.pool)
            return _transfer(state, move.seat, move.amount, BY_HAND)
        case End():
            return _finish(state)
    raise IllegalMove(clauses.TURNS, "Misfitz has no such move")


def _jump_turn(state: State, move: Play | Pass | Figure) -> State:
    """Only a card from the hand may come out of turn, and only when play goes to the holder."""
    from_hand = isinstance(move, Figure) or (isinstance(move, Play) and not move.drawn)
    if not (from_hand and state.options.to_the_holder):
        clause = clauses.HOLDER if state.options.to_the_holder else clauses.TURNS
        due, who = state.names[state.turn], state.names[move.seat]
        raise IllegalMove(clause, "it is {due}'s turn, not {who}'s", due=due, who=who)
    return replace(state, turn=move.seat, extra_go=None)


def _check_figure(state: State, figure: str) -> None:
    if figure not in FIGURES:
        raise Unknown(clauses.DEAL, "there is no figure called {figure!r}", figure=figure)
    if figure in state.options.without:
        raise IllegalMove(clauses.DEAL, "{figure} is left out of this pack", figure=Id(figure))


def _check_card(state: State, card: str) -> None:
    if card not in CARDS:
        raise Unknown(clauses.DEAL, "there is no card called {card!r}", card=card)
    _check_figure(state, figure_of(card))
    if card in state.played:
        raise IllegalMove(clauses.ORDER, "{card} has already been played", card=Id(card))
    if part_of(card) == "head":
        if state.wanted and state.options.variant == "standard":
            template = "the open figure still wants {wanted}, so no head may be played"
            raise IllegalMove(clauses.ORDER, template, wanted=Id(state.wanted[0]))
    elif state.extra_go is ExtraGo.AFTER_LEGS:
        raise IllegalMove(clauses.EXTRA_GO, "after the legs, only a head or a whole figure may be played")
    elif card not in state.wanted:
        first = next(part for part in cards_of(figure_of(card)) if part not in state.played)
        raise IllegalMove(clauses.ORDER, "{card} cannot come before {first}", card=Id(card), first=Id(first))


def _check_drawn(state: State) -> None:
    if not state.reserve:
        raise IllegalMove(clauses.DRAW, "there is no reserve to draw from")
    if state.extra_go:
        raise IllegalMove(clauses.EXTRA_GO, "nothing is drawn during an extra go")
    if state.options.draw == "waits" and state.opened:
        raise IllegalMove(clauses.DRAW, "a drawn card waits for the next turn")


def _play(state: State, play: Play) -> State:
    seat, figure, part = play.seat, figure_of(play.card), part_of(play.card)
    state = replace(state, played=state.played | {play.card})
    state = replace(state, reserve=state.reserve - 1) if play.drawn else _add_cards(state, seat, -1)
    _, body, legs = cards_of(figure)
    if part == "head":
        state = replace(state, wanted=(*state.wanted, body), opened=True)
        state = _turn_left(_pay_out(state, seat, model.FOR_A_HEAD, clauses.HEAD))
    elif part == "body":
        state = _turn_left(replace(state, wanted=_with(state.wanted, state.wanted.index(body), legs)))
    else:
        wanted = tuple(card for card in state.wanted if card != legs)
        state = replace(state, wanted=wanted, extra_go=ExtraGo.AFTER_LEGS)
        state = _take_trick(state, seat, figure, clauses.TRICK)
    return state if state.cards[seat] else _finish(state)


def _lay_figure(state: State, move: Figure) -> State:
    _check_figure(state, move.figure)
    seat, cards = move.seat, cards_of(move.figure)
    if state.played.intersection(cards):
        raise IllegalMove(clauses.WHOLE_FIGURE, "{figure} has already been begun", figure=Id(move.figure))
    if state.cards[seat] < len(PARTS):
        template = "a whole figure is three cards, and {who} holds {cards}"
        raise IllegalMove(clauses.WHOLE_FIGURE, template, who=state.names[seat], cards=state.cards[seat])
    state = replace(state, played=state.played.union(cards), extra_go=state.extra_go or ExtraGo.AFTER_FIGURE)
    state = _take_trick(_add_cards(state, seat, -len(PARTS)), seat, move.figure, clauses.WHOLE_FIGURE)
    return state if state.cards[seat] else _finish(state)


def _pass(state: State, seat: Seat) -> State:
    if not state.extra_go:
        state = _transfer(state, seat, -model.FOR_A_PASS, clauses.PASS)
        if state.reserve:
            state = _add_cards(replace(state, reserve=state.reserve - 1), seat, 1)
    return _turn_left(state)


def _count(state: State, count: Count) -> State:
    reserve = state.reserve if count.reserve is None else count.reserve
    for what, number, least in (("hand", count.cards, 1), ("reserve", reserve, 0)):
        if not least <= number <= len(CARDS):
            template = "a {what} is counted from {least} to {most} cards, not {number}"
            raise IllegalMove(clauses.DEAL, template, what=what, least=least, most=len(CARDS), number=number)
    return replace(state, cards=_with(state.cards, count.seat, count.cards), reserve=reserve)


def _take_trick(state: State, seat: Seat, figure: str, clause: Clause) -> State:
    state = replace(state, tricks=_with(state.tricks, seat, (*state.tricks[seat], figure)))
    return _pay_out(state, seat, model.FOR_A_TRICK, clause)


def _pay_out(state: State, seat: Seat, amount: int, clause: Clause) -> State:
    last_card = not state.cards[seat]
    if state.pool < amount or (state.pool == amount and not last_card):
        for payer in state.seats:
            state = _transfer(state, payer, -model.STAKE, clauses.REFILL)
    return _transfer(state, seat, amount, clause)


def _finish(state: State) -> State:
    winners = leaders(state.scores)
    if share := state.pool // len(winners):
        for seat in winners:
            state = _transfer(state, seat, share, clauses.THE_END)
    return replace(state, over=True)


def _transfer(state: State, seat: Seat, amount: int, clause: Clause) -> State:
    if not state.options.has_counters:
        return state
    balance = state.counters[seat] + amount
    return replace(
        state,
        counters=_with(state.counters, seat, balance),
        pool=state.pool - amount,
        payments=(*state.payments, Payment(seat, amount, balance, clause)),
    )


def _add_cards(state: State, seat: Seat, number: int) -> State:
    return replace(state, cards=_with(state.cards, seat, state.cards[seat] + number))


def _turn_left(state: State) -> State:
    return replace(state, turn=(state.turn + 1) % len(state.names), extra_go=None)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
