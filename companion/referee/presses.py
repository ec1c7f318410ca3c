"""What is the same about a press for a pass in every game, and the words for passes that lack one."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

from companion.referee.context import RefereeContext
from companion.referee.evidence import Evidence, Pressed
from companion.referee.questions import Choice, Question
from companion.referee.watched_table import WatchedTable
from companion.rules.game import S, State
from companion.rules.moves import Move, Pass, Seat
from companion.rules.words import listed

BOUNCE_S = 0.25
"""Longer than a contact or a fingertip chatters, and shorter than most deliberate second presses."""
BEHIND_AN_ARM_S = 1.5
"""The longest that a press waits for a moving arm, which more often brings a counter than a card."""
BEHIND_A_CARD_S = 3.0
"""The longest that it waits for a card to be read."""
MOST_NAMES = 3


class PressDoubt(Enum):
    OUT_OF_TURN = auto()


def card_is_coming(table: WatchedTable, since: float) -> bool:
    """Whether a press that was made then should still wait, as it may belong after that card."""
    return table.busy and not table.lasted(since, BEHIND_A_CARD_S if table.reading else BEHIND_AN_ARM_S)


def may_swap(earlier: Evidence, later: Evidence) -> bool:
    """For two pieces of evidence of which one is a press. A seat's own button may be pressed late."""
    if any(isinstance(each, Pressed) and each.meant for each in (earlier, later)):
        return False
    if isinstance(later, Pressed) and later.seat is not None:
        return True
    press, other = (earlier, later) if isinstance(earlier, Pressed) else (later, earlier)
    near = math.isclose(press.at, other.at, abs_tol=BEHIND_A_CARD_S)
    return isinstance(press, Pressed) and press.busy and other.scores and near


def seats_from_turn(state: State) -> list[Seat]:
    players = len(state.names)
    return [(state.turn + step) % players for step in range(players)]


def passes_to(state: State, seat: Seat, at_least: int = 0) -> tuple[Pass, ...]:
    """The passes that bring the turn to a seat."""
    players = len(state.names)
    number = at_least + (seat - state.turn - at_least) % players
    return tuple(Pass((state.turn + step) % players, by="touch") for step in range(number))


def who_passes(state: State, moves: Sequence[Move]) -> str:
    passes = [move for move in moves if isinstance(move, Pass)]
    if len(passes) > MOST_NAMES:
        return f"Yes enters {len(passes)} passes first."
    names = listed(state.names[each.seat] for each in passes)
    return f"Yes enters {'a pass' if len(passes) == 1 else 'passes'} for {names} first." if passes else ""


def ask_about_press(context: RefereeContext[S], press: Pressed, state: S) -> Question:
    seat = state.turn if press.seat is None else press.seat
    choices = (
        Choice("Yes, pass", partial(context.settle, press, meant=True), seat=seat, yes=True),
        Choice("No", partial(context.log.remove, [press])),
    )
    detail = f"The light is on {state.names[state.turn]}. {who_passes(state, passes_to(state, seat))}"
    return Question(f"Is it {state.names[seat]}'s turn already?", choices, detail.strip())
