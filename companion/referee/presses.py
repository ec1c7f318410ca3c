"""What is the same about a press for a pass in every game."""

from companion.referee.watched_table import WatchedTable
from companion.rules.game import State
from companion.rules.moves import Pass, Seat

BOUNCE_S = 0.25
"""Longer than a contact or a fingertip chatters, and shorter than most deliberate second presses."""
BEHIND_AN_ARM_S = 1.5
"""The longest that a press waits for a moving arm, which more often brings a counter than a card."""
BEHIND_A_CARD_S = 3.0
"""The longest that it waits for a card to be read."""


def card_is_coming(table: WatchedTable, since: float) -> bool:
    """Whether a press that was made then should still wait, as it may belong after that card."""
    return table.busy and not table.lasted(since, BEHIND_A_CARD_S if table.reading else BEHIND_AN_ARM_S)


def passes_to(state: State, seat: Seat, at_least: int = 0) -> tuple[Pass, ...]:
    """The passes that bring the turn to a seat."""
    players = len(state.names)
    number = at_least + (seat - state.turn - at_least) % players
    return tuple(Pass((state.turn + step) % players, by="touch") for step in range(number))
