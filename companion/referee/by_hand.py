"""Puts an Undo, a Redo or a correction into the log. Doubts about the cards before it are kept."""

from collections.abc import Sequence
from typing import Any

from companion.data.match import AnyChange
from companion.referee.context import RefereeContext
from companion.referee.evidence import Entered, Sight, TakenBack
from companion.rules.moves import Move


def log_change(context: RefereeContext[Any], change: AnyChange, sight: Sight, level: bool) -> None:
    """`level` says that the record was the likeliest game, with nothing waiting."""
    if level and not change.removed:
        _enter(context, change.added, sight)
    else:
        name_of, moves = context.odds.explainer.name_of, change.after.moves
        lays = [index for index in range(change.start) if name_of(moves[index])]
        _start_again(context, len(lays), moves[lays[-1] + 1 if lays else 0 :])


def log_record(context: RefereeContext[Any]) -> None:
    """Take the whole record for certain, as when no log was stored with it."""
    if context.log.entries or context.match.playthrough.moves:
        _start_again(context, 0, context.match.playthrough.moves)


def _start_again(context: RefereeContext[Any], lays: int, moves: Sequence[Move]) -> None:
    context.log.add(TakenBack(lays, at=context.table.step()))
    _enter(context, moves, Sight.NOTHING)


def _enter(context: RefereeContext[Any], moves: Sequence[Move], sight: Sight) -> None:
    for move in moves:
        context.log.add(Entered(move, at=context.table.step(), sight=sight))
