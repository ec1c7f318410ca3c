"""From a card and a seat to the moves that store it. A `laid` is a card's id, or a whole figure's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.referee.questions import Choice, Question
from companion.rules.misfitz import MISFITZ
from companion.rules.misfitz.model import CARDS, FIGURES, Count, Figure, Play, State, cards_of
from companion.rules.moves import IllegalMove, Move, Seat

CARDS_LEFT = (1, 2, 3)
"""What one tap can say. A count that is still too low only brings the question again."""


def faces_of(laid: str) -> tuple[str, ...]:
    return cards_of(laid) if laid in FIGURES else (laid,)


def laid_by(move: Move) -> str | None:
    return move.card if isinstance(move, Play) else move.figure if isinstance(move, Figure) else None


def move_for(laid: str, seat: Seat, *, drawn: bool = False, like: Move | None = None) -> Play | Figure:
    like = like or Move()
    if laid in FIGURES:
        return Figure(seat, laid, by=like.by, at=like.at, ms=like.ms)
    return Play(seat, laid, drawn, by=like.by, at=like.at, ms=like.ms)


def refusal(state: State, move: Move) -> IllegalMove | None:
    """Why a move cannot be made, leaving aside the count of hands, which may be too low."""
    try:
        MISFITZ.apply(replace(state, cards=(len(CARDS),) * len(state.cards)), move)
    except IllegalMove as refused:
        return refused
    return None


def misfit(state: State, laid: str) -> IllegalMove | None:
    """Why nobody could play this, even after passes."""
    return refusal(replace(state, extra_go=None), move_for(laid, state.turn))


def fitting(state: State) -> list[str]:
    heads = [cards_of(figure)[0] for figure in state.figures]
    may_open = state.options.variant == "alternative" or not state.wanted
    return [*state.wanted, *(head for head in heads if may_open and head not in state.played)]


def why_no_draw(state: State) -> IllegalMove | None:
    """Why the seat on turn cannot play a drawn card."""
    heads_first = sorted(fitting(state), key=lambda card: card in state.wanted)
    return refusal(state, Play(state.turn, heads_first[0] if heads_first else CARDS[0], drawn=True))


def used(move: Play | Figure) -> int:
    """How many cards it takes from the hand."""
    return len(cards_of(move.figure)) if isinstance(move, Figure) else int(not move.drawn)


def empties_hand(state: State, move: Play | Figure) -> bool:
    return state.cards[move.seat] <= used(move)


def recount(state: State, move: Play | Figure, left: int) -> tuple[Count, ...]:
    """What must go before a move for it to leave this many cards. Uncounted ones came from the reserve."""
    cards = used(move) + left
    more = cards - state.cards[move.seat]
    reserve = max(0, state.reserve - more) if state.reserve else None
    return (Count(move.seat, cards, reserve, by="touch"),) if more > 0 else ()


def ask_last_card(
    name: str, faces: Sequence[str], say_left: Callable[[int], None], dismiss: Choice
) -> Question:
    choices = [Choice(f"No, {left} left", partial(say_left, left)) for left in CARDS_LEFT]
    return Question(
        f"Was that {name}'s last card?",
        (Choice("Yes", partial(say_left, 0)), *choices, dismiss),
        "Yes ends the game. My count is too low if a drawn card was not marked.",
        tuple(faces),
    )
