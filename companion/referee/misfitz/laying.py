"""From a card and a seat to the moves that store it. A `laid` is a card's id, or a whole figure's."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from companion.referee.questions import Choice, Question
from companion.rules.misfitz import MISFITZ
from companion.rules.misfitz.model import CARDS, FIGURES, Count, Figure, Play, State, cards_of
from companion.rules.moves import IllegalMove, Move, Seat

CARDS_LEFT = (1, 2, 3)
"""What one tap can say. A count that is still too low only brings the question again."""


def faces_of(laid: str) -> tuple[str, ...]:
    return cards_of(laid) if laid in FIGURES else (laid,)


def faces_in(move: Move) -> tuple[str, ...]:
    return faces_of(laid_by(move)) if isinstance(move, Play | Figure) and not move.aside else ()


def laid_by(move: Play | Figure) -> str:
    return move.card if isinstance(move, Play) else move.figure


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


@lru_cache(maxsize=64)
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


def counted(state: State, seat: Seat, cards: int) -> Count:
    """Puts a hand's count right. Cards that it was short of were draws from the reserve."""
    more = max(0, cards - state.cards[seat])
    return Count(seat, cards, max(0, state.reserve - more) if state.reserve else None, by="touch")


def ask_last_card(
    name: str, laid: str, say_left: Callable[[int], None], dismiss: Choice, likeliest: int = 0
) -> Question:
    lefts = dict.fromkeys([likeliest, 0, *CARDS_LEFT])
    choices = [
        Choice(f"No, {left} left" if left else "Yes", partial(say_left, left), yes=not left) for left in lefts
    ]
    return Question(
        f"Was that {name}'s last card?",
        (*choices, dismiss),
        "Yes ends the game. My count is too low if I missed a drawn card.",
        faces_of(laid),
        no=int(not likeliest),
    )
