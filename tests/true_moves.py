"""Plays a whole game at a lively table, with nobody looking at the app, and times each move."""

from dataclasses import dataclass, replace

from companion.demo.lively.lively_table import PAUSE, LivelyTable
from companion.demo.lively.truth import TrueVisit
from companion.demo.players import Players, SimulatedPress
from companion.rules.moves import Move


@dataclass(frozen=True, slots=True)
class TrueMove:
    move: Move
    at: float
    """When its card was let go, or for a pass when its cards had been drawn or slid."""
    visits: tuple[TrueVisit, ...]
    """All that it led to, with the payments and the tidying."""
    presses: tuple[SimulatedPress, ...]
    """Those that players who press would make."""


def play_through(players: Players) -> list[TrueMove]:
    players.table.wait(PAUSE)
    moves = [play_one(players, index) for index in range(len(players.playthrough.moves))]
    players.table.wait(PAUSE)
    return moves


def play_one(players: Players, index: int) -> TrueMove:
    table, move = players.table, players.playthrough.moves[index]
    assert isinstance(table, LivelyTable)
    first, cards, due, presses = len(table.truth.visits), len(table.truth.cards), None, []
    for cue in players.act(index):
        if isinstance(cue, SimulatedPress):
            presses.append(replace(cue, at=table.now))
        else:
            due = max((card.let_go for card in table.truth.cards[cards:]), default=table.now)
    return TrueMove(move, due or table.now, tuple(table.truth.visits[first:]), tuple(presses))
