"""From a card and a seat to the moves that store it. A `laid` is a card's id, or a whole figure's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from msgspec.structs import replace as stamped

from companion.referee.passes import passes_to
from companion.referee.questions import Choice, Question
from companion.rules.course import Course
from companion.rules.misfitz import MISFITZ
from companion.rules.misfitz.model import CARDS, FIGURES, Count, Figure, Play, State, cards_of
from companion.rules.moves import IllegalMove, Move, Pass, Seat

CARDS_LEFT = (1, 2, 3)
"""What one tap can say. A count that is still too low only brings the question again."""


def faces_of(laid: str) -> tuple[str, ...]:
    return cards_of(laid) if laid in FIGURES else (laid,)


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


def just_passed(course: Course[State], seat: Seat, laid: str) -> Pass | None:
    """The last move, if it is this seat's pass and the card could have been played instead."""
    last = course.moves[-1] if course.moves else None
    if not isinstance(last, Pass) or last.aside or last.seat != seat:
        return None
    return None if refusal(course.states[-2], move_for(laid, seat)) else last


@dataclass(frozen=True, slots=True)
class Plan:
    """A card played by one seat, with the passes that bring the turn there."""

    passes: tuple[Pass, ...]
    state: State
    """After the passes."""
    move: Play | Figure

    @classmethod
    def make(cls, course: Course[State], laid: str, seat: Seat, drawn: bool, like: Move) -> "Plan":
        """The card must fit. It is marked as drawn only where the rules allow that."""
        move = move_for(laid, seat, like=like)
        if not drawn and not refusal(course.state, move):
            return cls((), course.state, move)
        round_again = seat == course.state.turn and refusal(course.state, move) is not None
        passes = tuple(stamped(each, at=like.at) for each in passes_to(course.state, seat, int(round_again)))
        state, marked = course.then(*passes).state, move_for(laid, seat, drawn=drawn, like=like)
        return cls(passes, state, move if refusal(state, marked) else marked)

    @property
    def empties_hand(self) -> bool:
        return self.state.cards[self.move.seat] <= used(self.move)

    def moves(self, left: int | None) -> tuple[Move, ...]:
        """With a count first, if the hand has more `left` than the app thought: draws from the reserve."""
        state, move = self.state, self.move
        cards = used(move) + (left or 0)
        more = cards - state.cards[move.seat]
        reserve = max(0, state.reserve - more) if state.reserve else None
        counts = [Count(move.seat, cards, reserve, by="touch", at=move.at)] if more > 0 else []
        return (*self.passes, *counts, move)

    def ask_last_card(self, say_left: Callable[[int], None], dismiss: Choice) -> Question:
        choices = [Choice(f"No, {left} left", partial(say_left, left)) for left in CARDS_LEFT]
        return Question(
            f"Was that {self.state.names[self.move.seat]}'s last card?",
            (Choice("Yes", partial(say_left, 0)), *choices, dismiss),
            "Yes ends the game. My count is too low if a drawn card was not marked.",
            faces_of(laid_by(self.move)),
        )
