"""Brings the rows of earlier formats up to date, for the migration and for salvage alike.

Every copy of a game must come to the same ids, whenever and wherever it is upgraded.
"""

import hashlib
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

import msgspec

from companion.data.store import tables
from companion.data.store.roster import ID_DIGITS, Player, is_id
from companion.data.store.rows import EditRow, Head, StoredGame, as_json
from companion.rules.moves import Header, player_of

HIDDEN = '"deleted":true'
"""In the `manner` of a game that format 2 kept after it was deleted."""
PROFILE = "player:"
"""How the key of a player's profile began, in format 2's memory."""

Row = Sequence[Any]


def seal_games(database: sqlite3.Connection) -> None:
    """Format 1 had no checksums."""
    for game in database.execute("SELECT * FROM games").fetchall():
        query = "SELECT number, start, moves, alias FROM edits WHERE game_id = ? ORDER BY number"
        edits = database.execute(query, game[:1]).fetchall()
        seats = database.execute("SELECT * FROM seats WHERE game_id = ? ORDER BY seat", game[:1])
        tables.write_game(database, sealed_game(game[:8], edits, [seat[1:] for seat in seats]))


def sealed_game(game: Row, edits: Iterable[Row], seats: Iterable[Row]) -> StoredGame:
    """Rows of format 1's three tables, in order, and the last two without their `game_id`."""
    game_id, kind, started, header, manner, notes, done, over = game
    uid = hashlib.sha256(f"{game_id} {started}".encode()).hexdigest()[:32]
    head = Head(game_id, kind, started, header, manner, done, over, uid, outcome=as_json(list(seats)))
    rows, tip, length = [], head.first_seal, 0
    for edit in edits:
        rows.append(row := EditRow(*edit).after(tip))
        tip = row.seal
        if len(rows) == done and isinstance(row.start, int):
            length = row.start + len(str(row.moves).splitlines())
    head = head.updated(tip=tip, length=length)
    return StoredGame(head if _makes_sense(head) else head._replace(seal=-1), tuple(rows), str(notes))


def _makes_sense(head: Head) -> bool:
    try:
        datetime.fromisoformat(msgspec.convert(tuple(head), Head).started)
    except (msgspec.ValidationError, ValueError):
        return False
    return f'"{head.game}"' in head.header and bool(head.seats)


def give_players_ids(database: sqlite3.Connection) -> None:
    """Format 2 had names in each game, and only hid a deleted one. A damaged game waits to be recovered."""
    names: dict[str, str] = {}
    hidden, renamed = [], False
    for (game_id,) in database.execute("SELECT id FROM games WHERE NOT seated ORDER BY id").fetchall():
        game = tables.read_game(database, game_id)
        if game is None or game.head.is_tombstone or not game.head.is_whole:
            continue
        renamed |= any(edit.is_rename for edit in game.edits)
        with suppress(msgspec.MsgspecError, ValueError, TypeError):
            if game.is_whole:
                edits = game.edits
                game, (*earlier, latest) = _without_renames(game)
                ids = [name if is_id(name) else _id_of(name) for name in latest]
                game = replace(game, head=game.head.seating(ids, 1 + len(earlier)))
                tables.write_head(database, game.head)
                if game.edits != edits:
                    tables.write_edits(database, game_id, 0, game.edits)
                names |= {each: name for each, name in zip(ids, latest, strict=True) if each != name}
        if HIDDEN in game.head.manner:
            hidden.append(game)
    profiles = {key: text for key, text in tables.read_memory(database).items() if key.startswith(PROFILE)}
    database.executemany("DELETE FROM memory WHERE key = ?", [(key,) for key in profiles])
    players = (
        Player((each,), {"name": (0, name)} | _facts(profiles.get(PROFILE + player_of(name), "{}")))
        for each, name in names.items()
    )
    tables.write_players(database, players)
    for game in hidden:
        tables.erase_game(database, game)
    tables.write_players(database, (), prune=True)
    if renamed:
        tables.note_erasure(database, names=True)


def _without_renames(game: StoredGame) -> tuple[StoredGame, list[tuple[str, ...]]]:
    """The game, and each list of names that it has had in force."""
    head, seatings = game.head, [game.head.players]
    edits: list[EditRow] = []
    dropped, tip = head.dropped_marks, head.first_seal
    for edit in game.edits:
        if edit.is_rename:
            dropped.add(edit.mark)
            if edit.number < head.done:
                seatings.append(msgspec.json.decode(str(edit.alias), type=tuple[str, ...]))
            continue
        if edit.number != len(edits):
            edit = edit._replace(number=len(edits), alias=edit.mark).after(tip)
        edits.append(edit)
        tip = edit.seal
    head = head.updated(done=head.done + 1 - len(seatings), tip=tip, dropped=" ".join(sorted(dropped)))
    return StoredGame(head, tuple(edits), game.notes), [Header("", each).names for each in seatings]


def _id_of(name: str) -> str:
    """Until format 3, a name was all that a player was known by."""
    return hashlib.sha256(player_of(name).encode()).hexdigest()[:ID_DIGITS]


def _facts(profile: str) -> dict[str, tuple[int, str]]:
    try:
        fields = msgspec.json.decode(profile, type=dict[str, str | bool])
    except (msgspec.MsgspecError, UnicodeError):
        return {}
    return {field: (0, str(fields[field])) for field in ("picture", "said", "removed") if fields.get(field)}
