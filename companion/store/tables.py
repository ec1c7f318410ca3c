"""Reads and writes a game's rows, within a transaction that the caller holds."""

import sqlite3

from companion.store.rows import EDIT, HEAD, EditRow, Head, SeatRow, StoredGame, seal_of, sealed_notes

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


def next_revision(database: sqlite3.Connection) -> int:
    query = "SELECT revision FROM games WHERE typeof(revision) = 'integer' ORDER BY revision DESC LIMIT 1"
    return int((database.execute(query).fetchone() or [0])[0]) + 1


def _write_seats(database: sqlite3.Connection, head: Head) -> None:
    rows = ((head.id, *seat) for seat in head.seats)
    database.executemany("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
