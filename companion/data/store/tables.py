"""Reads and writes rows, within a transaction that the caller holds."""

import secrets
import sqlite3
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import msgspec

from companion.data.store.memory import ERASURES, remembered
from companion.data.store.roster import Player, Roster
from companion.data.store.rows import (
    EDIT,
    HEAD,
    EditRow,
    Head,
    SeatRow,
    StoredGame,
    as_json,
    seal_of,
    sealed_notes,
)

_PLACES = ", ".join("?" * len(Head._fields))


def read_head(database: sqlite3.Connection, game_id: int) -> Head | None:
    row = database.execute(f"SELECT {HEAD} FROM games WHERE id = ?", (game_id,)).fetchone()
    return None if row is None else Head(*row)


def read_game(database: sqlite3.Connection, game_id: int) -> StoredGame | None:
    row = database.execute(f"SELECT notes, notes_seal, {HEAD} FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    edits = database.execute(f"SELECT {EDIT} FROM edits WHERE game_id = ? ORDER BY number", (game_id,))
    return StoredGame(Head(*row[2:]), tuple(map(EditRow._make, edits)), sealed_notes(*row[:2]))


def read_copies(database: sqlite3.Connection, uid: str) -> list[StoredGame]:
    """More than one if the game was played on differently in two places."""
    ids = database.execute("SELECT id FROM games WHERE uid = ? ORDER BY id", (uid,)).fetchall()
    return [game for (game_id,) in ids if (game := read_game(database, game_id))]


def read_seats(database: sqlite3.Connection, game_id: int) -> list[SeatRow]:
    rows = database.execute("SELECT * FROM seats WHERE game_id = ? ORDER BY seat", (game_id,))
    return [SeatRow(*row[1:]) for row in rows]


def write_game(database: sqlite3.Connection, game: StoredGame) -> None:
    """In place of any game with its id."""
    head = game.head
    values = game.notes, seal_of([game.notes]), *head
    database.execute(
        f"INSERT OR REPLACE INTO games (notes, notes_seal, {HEAD}) VALUES (?, ?, {_PLACES})", values
    )
    write_edits(database, head.id, 0, game.edits)
    _write_seats(database, head)


def write_head(database: sqlite3.Connection, head: Head) -> None:
    changing = ", ".join(f"{field} = ?" for field in Head._fields[1:])
    database.execute(f"UPDATE games SET {changing} WHERE id = ?", (*head[1:], head.id))
    _write_seats(database, head)


def write_edits(database: sqlite3.Connection, game_id: int, first: int, edits: tuple[EditRow, ...]) -> None:
    """In place of those from number `first` on."""
    database.execute("DELETE FROM edits WHERE game_id = ? AND number >= ?", (game_id, first))
    database.executemany("INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?)", ((game_id, *edit) for edit in edits))


def erase_game(database: sqlite3.Connection, game: StoredGame) -> None:
    """Leave a tombstone, which spares any other way that the game was played on."""
    copies = read_copies(database, game.head.uid)
    others = [each.past for each in copies if each.head.id != game.head.id and not each.head.is_tombstone]
    marks = game.past.difference(*others) if others else game.chain[:1]
    write_game(database, StoredGame.tombstone(game.head._replace(revision=next_revision(database)), marks))
    note_erasure(database)


def read_roster(database: sqlite3.Connection) -> Roster:
    return _roster(tuple(database.execute("SELECT player, seal FROM players")))


@lru_cache(maxsize=2)
def _roster(rows: tuple[tuple[Any, Any], ...]) -> Roster:
    players = [sealed_player(*row) for row in rows]
    if not all(players):
        error = sqlite3.DatabaseError("a player's row is damaged")
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error
    return Roster(filter(None, players))


def sealed_player(text: object, seal: object) -> Player | None:
    return msgspec.json.decode(str(text), type=Player) if seal == seal_of([text]) else None


def write_players(database: sqlite3.Connection, players: Iterable[Player], *, prune: bool = False) -> None:
    """Join these to those that are here. `prune` then forgets whoever has no seat in any game."""
    before = read_roster(database).players
    roster = Roster([*before, *players])
    after = roster.among(seated_ids(database)) if prune else roster.players
    if after != before:
        database.execute("DELETE FROM players")
        rows = ((text, seal_of([text])) for text in map(as_json, after))
        database.executemany("INSERT INTO players (player, seal) VALUES (?, ?)", rows)
    if _spoken(before) - _spoken(after):
        note_erasure(database, names=True)


def _spoken(players: list[Player]) -> set[str]:
    return {player.fact(field) for player in players for field in ("name", "said")} - {""}


def seated_ids(database: sqlite3.Connection) -> list[str]:
    return [player for (player,) in database.execute("SELECT DISTINCT player FROM seats")]


def read_memory(database: sqlite3.Connection) -> dict[str, str]:
    return dict(database.execute("SELECT CAST(key AS TEXT), CAST(value AS TEXT) FROM memory"))


def write_memory(database: sqlite3.Connection, memory: dict[str, str]) -> None:
    database.executemany("INSERT OR REPLACE INTO memory VALUES (?, ?)", memory.items())


def note_erasure(database: sqlite3.Connection, *, names: bool = False) -> None:
    """Have the next backup clear away the other copies of what this transaction removes."""
    _, of_names = remembered(ERASURES, read_memory(database).get(ERASURES, ""), ["", ""])
    token = secrets.token_hex(6)
    write_memory(database, {ERASURES: as_json([token, token if names else of_names])})


def next_id(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT coalesce(max(id), 0) + 1 FROM games").fetchone()[0])


def next_revision(database: sqlite3.Connection) -> int:
    query = "SELECT revision FROM games WHERE typeof(revision) = 'integer' ORDER BY revision DESC LIMIT 1"
    return int((database.execute(query).fetchone() or [0])[0]) + 1


def _write_seats(database: sqlite3.Connection, head: Head) -> None:
    database.execute("DELETE FROM seats WHERE game_id = ?", (head.id,))
    rows = ((head.id, *seat) for seat in head.seats)
    database.executemany("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
