"""Seals the rows of format 1, which had no checksums, for the migration and for salvage alike."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import msgspec

from companion.rules import RULES
from companion.store.rows import EditRow, Head, StoredGame, as_json

Row = Sequence[Any]


def sealed_game(game: Row, edits: Iterable[Row], seats: Iterable[Row]) -> StoredGame:
    """Rows of the three tables, in order, and the last two without their `game_id`."""
    game_id, kind, started, header, manner, notes, done, over = game
    # Every copy of the game must come to the same uid.
    uid = hashlib.sha256(f"{game_id} {started}".encode()).hexdigest()[:32]
    head = Head(game_id, kind, started, header, manner, done, over, uid, outcome=as_json(list(seats)))
    rows, tip, length = [], head.first_seal, 0
    for edit in edits:
        rows.append(row := EditRow(*edit).after(tip))
        tip = row.seal
        if len(rows) == done and isinstance(row.start, int):
            length = row.start + len(str(row.moves).splitlines())
    head = head.but(tip=tip, length=length)
    return StoredGame(head if _makes_sense(head) else head._replace(seal=-1), tuple(rows), str(notes))


def _makes_sense(head: Head) -> bool:
    try:
        datetime.fromisoformat(msgspec.convert(tuple(head), Head).started)
    except (msgspec.ValidationError, ValueError):
        return False
    return head.game in RULES and bool(head.seats)
