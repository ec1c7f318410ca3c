"""Turns a game's rows into moves, as far as they can be read, and says what is wrong with the rest."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, TypeVar

import msgspec

from companion.record import Record, RecordError, parse_record
from companion.rules import RULES
from companion.rules.course import AnyCourse
from companion.rules.moves import Header, IllegalMove
from companion.rules.words import counted, listed
from companion.store.entries import Edit, Entry, PlayMode, Saved, course_after
from companion.store.rows import Head, StoredGame

T = TypeVar("T")

UNREADABLE = "None of it can be read."
DOUBTFUL = "Its names, options or scores may be wrong."
_JUNK = RecordError, IllegalMove, msgspec.MsgspecError, ValueError, TypeError, AttributeError, RecursionError


def read_saved(game: StoredGame) -> Saved | None:
    """None if not even its header can be read."""
    head = game.head
    try:
        start = parse_record(head.header, "header").start
    except _JUNK:
        return None
    edits = tuple(_edits(game, start))
    done = min(head.done, len(edits)) if isinstance(head.done, int) and head.done >= 0 else len(edits)
    course = _replayed(start.header, edits[:done])
    if course is None:
        done = (
            bisect_left(range(done), True, key=lambda count: not _replayed(start.header, edits[:count])) - 1
        )
        edits = edits[:done]
        course = course_after(start.header, edits)
    manner = _decoded(head.manner, PlayMode)
    if not head.is_whole or manner is None:
        damage = DOUBTFUL
    elif done < head.done:
        damage = cut_short(len(course.moves), head.length)
    elif len(edits) < len(game.edits) or not game.is_whole:
        damage = "Moves that had been undone cannot be read."
    # Damage from before the seals were made shows only in what the moves add up to.
    elif not head.revision and [seat.score for seat in head.seats] != list(course.state.scores):
        damage = "Its moves do not give the scores that were stored."
    else:
        damage = ""
    notes = _decoded(game.notes, dict[str, Any]) if done == head.done else None
    return Saved(start.header, manner or PlayMode(start.rules.name), edits, done, notes or {}, course, damage)


def cut_short(length: int, had: int) -> str:
    if length >= had:
        return f"Its last changes cannot be read, and it stands at {counted(length, 'move')}."
    return f"{f'Only {length}' if length else 'None'} of its {counted(had, 'move')} can be read."


def entry_of(head: Head, damage: str = "") -> Entry:
    seats = head.seats
    return Entry(
        head.id,
        head.game if head.game in RULES else "",
        head.started if _day(head.started) else "",
        head.over == 1,
        tuple(seat.name for seat in seats),
        tuple(seat.score for seat in seats),
        tuple(place for place, seat in enumerate(seats) if seat.won),
        damage or (head.fault if head.is_whole else DOUBTFUL),
    )


def named(head: Head) -> str:
    """Such as "Game 3 (Misfitz, 2026-12-25, Ann and Bo)"."""
    entry = entry_of(head)
    facts = ", ".join(filter(None, (entry.title, entry.started[:10], listed(entry.names))))
    return f"Game {head.id} ({facts})"


def _edits(game: StoredGame, start: AnyCourse) -> Iterator[Edit]:
    length = 0
    with suppress(*_JUNK):
        for row in game.sealed_edits:
            lines = tuple(enumerate(filter(None, row.moves.split("\n"))))
            moves = tuple(Record("edit", start, lines).moves.values())
            players = msgspec.json.decode(row.players, type=tuple[str, ...]) if row.players else None
            if row.start not in range(length + 1):
                return
            length = row.start + len(moves)
            yield Edit(row.start, moves, players)


def _replayed(header: Header, edits: tuple[Edit, ...]) -> AnyCourse | None:
    try:
        return course_after(header, edits)
    except _JUNK:
        return None


def _decoded(text: str, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(text, type=kind)
    except _JUNK:
        return None


def _day(started: str) -> datetime | None:
    try:
        return datetime.fromisoformat(started)
    except _JUNK:
        return None
