"""Turns a game's rows into moves, as far as they can be read, and says what is wrong with the rest."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from companion.data.record import Record, RecordError, parse_record
from companion.data.store.entries import Edit, Entry, PlayMode, Saved, playthrough_after
from companion.data.store.roster import Roster
from companion.data.store.rows import Head, StoredGame
from companion.rules.moves import Header, IllegalMove
from companion.rules.playthrough import AnyPlaythrough, Rulebooks
from companion.rules.words import counted, listed

T = TypeVar("T")

UNREADABLE = "None of it can be read."
DOUBTFUL = "Its names, options or scores may be wrong."
_JUNK = RecordError, IllegalMove, msgspec.MsgspecError, ValueError, TypeError, AttributeError, RecursionError


def read_saved(game: StoredGame, rules: Rulebooks, roster: Roster | None = None) -> Saved | None:
    """None if not even its header can be read. With no roster, its players' ids stand for their names."""
    head = game.head
    try:
        start = parse_record(head.header, "header", rules).start
        if roster:
            start = start.with_header(
                replace(start.header, players=tuple(map(roster.name, start.header.players)))
            )
    except _JUNK:
        return None
    edits = tuple(_edits(game, start))
    done = min(head.done, len(edits)) if isinstance(head.done, int) and head.done >= 0 else len(edits)
    playthrough = _replayed(start, edits[:done])
    if playthrough is None:
        done = bisect_left(range(done), True, key=lambda count: not _replayed(start, edits[:count])) - 1
        edits = edits[:done]
        playthrough = playthrough_after(start.rules, start.header, edits)
    manner = decoded(head.manner, PlayMode)
    if not head.is_whole or manner is None:
        damage = DOUBTFUL
    elif done < head.done:
        damage = cut_short(len(playthrough.moves), head.length)
    elif len(edits) < len(game.edits) or not game.is_whole:
        damage = "Moves that had been undone cannot be read."
    # Damage from before the seals were made shows only in what the moves add up to.
    elif not head.revision and [seat.score for seat in head.seats] != list(playthrough.state.scores):
        damage = "Its moves do not give the scores that were stored."
    else:
        damage = ""
    notes = decoded(game.notes, dict[str, Any]) if done == head.done else None
    return Saved(
        start.header, manner or PlayMode(start.rules.name), edits, done, notes or {}, playthrough, damage
    )


def cut_short(length: int, had: int) -> str:
    if length >= had:
        return f"Its last changes cannot be read, and it stands at {counted(length, 'move')}."
    return f"{f'Only {length}' if length else 'None'} of its {counted(had, 'move')} can be read."


def entry_of(head: Head, roster: Roster, rules: Rulebooks, damage: str = "") -> Entry:
    seats = head.seats
    return Entry(
        head.id,
        head.game if head.game in rules else "",
        rules[head.game].title if head.game in rules else "A game",
        head.started if day_of(head.started) else "",
        head.over == 1,
        Header("", tuple(roster.name(seat.name) for seat in seats)).names,
        tuple(seat.score for seat in seats),
        tuple(place for place, seat in enumerate(seats) if seat.won),
        damage or (head.fault if head.is_whole else DOUBTFUL),
    )


def named(head: Head, roster: Roster, rules: Rulebooks) -> str:
    """The game's number and, in brackets, its title, day and players."""
    entry = entry_of(head, roster, rules)
    facts = ", ".join(filter(None, (entry.title, entry.started[:10], listed(entry.names))))
    return f"Game {head.id} ({facts})"


def _edits(game: StoredGame, start: AnyPlaythrough) -> Iterator[Edit]:
    length = 0
    with suppress(*_JUNK):
        for row in game.sealed_edits:
            lines = tuple(enumerate(filter(None, row.moves.split("\n"))))
            moves = tuple(Record("edit", start, lines).moves.values())
            if row.start not in range(length + 1):
                return
            length = row.start + len(moves)
            yield Edit(row.start, moves)


def _replayed(start: AnyPlaythrough, edits: tuple[Edit, ...]) -> AnyPlaythrough | None:
    try:
        return playthrough_after(start.rules, start.header, edits)
    except _JUNK:
        return None


def decoded(text: str, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(text, type=kind)
    except _JUNK:
        return None


def day_of(started: str) -> datetime | None:
    try:
        return datetime.fromisoformat(started)
    except _JUNK:
        return None
