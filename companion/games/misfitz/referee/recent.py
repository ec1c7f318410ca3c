"""How far back questions about cards go."""

from companion.games.misfitz.rules.model import State
from companion.referee.context import RefereeContext

REMEMBERED = 3
"""People can still say who played so many of the last cards."""


def time_of_lay(context: RefereeContext[State], back: int) -> float:
    """When the likeliest game's last lay was seen, or the one so many before it."""
    trail = context.odds.leader.trail
    lays = trail.lays - back
    while trail.before and trail.before.lays >= lays:
        trail = trail.before
    return trail.evidence.at
