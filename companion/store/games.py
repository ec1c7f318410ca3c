"""Stored games, the history, and what the app remembers between them."""

import json
import sqlite3
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec

from companion.record import RecordError, header_line, move_line, parse_record
from companion.rules.course import Course
from companion.rules.moves import player_of
from companion.store.database import DamagedStore, Database, StoreError
from companion.store.entries import Edit, Entry, Manner, PlayerRecord, Saved

LARGEST_ID = 2**63 - 1
RECENT_SEATS = 400
"""How far back to look for recent players: about a hundred games."""


class Store:
    """Each write is one transaction, on disk when it returns. With no path, nothing outlives the object."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._database = Database(path)

    def close(self) -> None:
        self._database.close()

    def create(self, course: Course[Any], manner: Manner) -> int:
        """Store a game with no moves yet, as the one being played."""
        started = datetime.now().isoformat(timespec="seconds")
        with self._database.transaction() as database:
            [(game_id,)] = database.execute(
                "INSERT INTO games (game, started, header, manner) VALUES (?, ?, ?, ?) RETURNING id",
                (course.rules.name, started, header_line(course.header), _json(manner)),
            ).fetchall()
            _write_outcome(database, game_id, course, 0)
            _remember(database, "current", game_id)
        return int(game_id)

    def add_edit(self, game_id: int, number: int, edit: Edit, result: Course[Any]) -> None:
        """Store edit `number`, counted from 0, in place of any that were waiting for Redo."""
        moves, players = "\n".join(map(move_line, edit.moves)), edit.players and _json(edit.players)
        with self._database.transaction() as database:
            database.execute("DELETE FROM edits WHERE game_id = ? AND number >= ?", (game_id, number))
            database.execute(
                "INSERT INTO edits VALUES (?, ?, ?, ?, ?)", (game_id, number, edit.start, moves, players)
            )
            _write_outcome(database, game_id, result, number + 1)

    def move_to(self, game_id: int, done: int, result: Course[Any]) -> None:
        """Undo or redo."""
        with self._database.transaction() as database:
            _write_outcome(database, game_id, result, done)

    def keep_notes(self, game_id: int, notes: dict[str, Any]) -> None:
        with self._database.transaction() as database:
            database.execute("UPDATE games SET notes = ? WHERE id = ?", (_json(notes), game_id))

    def keep_manner(self, game_id: int, manner: Manner) -> None:
        with self._database.transaction() as database:
            database.execute("UPDATE games SET manner = ? WHERE id = ?", (_json(manner), game_id))

    def load(self, game_id: int) -> Saved:
        query = "SELECT header, manner, done, notes FROM games WHERE id = ?"
        rows = self._database.rows(query, game_id) if 0 < game_id <= LARGEST_ID else []
        if not rows:
            raise StoreError(f"There is no game {game_id} in {self.path}; `companion games` lists them.")
        [(header, manner, done, notes)] = rows
        query = "SELECT start, moves, players FROM edits WHERE game_id = ? ORDER BY number"
        try:
            edits = tuple(
                Edit(
                    start,
                    tuple(parse_record(f"{header}\n{moves}", "edit").moves.values()),
                    players and tuple(json.loads(players)),
                )
                for start, moves, players in self._database.rows(query, game_id)
            )
            first = parse_record(header, "header").start.header
            return Saved(first, msgspec.json.decode(manner, type=Manner), edits, done, json.loads(notes))
        except (RecordError, ValueError, TypeError) as error:
            raise DamagedStore(f"{self.path} is damaged: game {game_id} cannot be read.") from error

    def history(self, most: int = -1, skip: int = 0, *, unfinished: bool = False) -> list[Entry]:
        """The newest games first."""
        rows = self._database.rows(
            f"""SELECT id, page.game, started, page.over, name, score, won
            FROM (SELECT id, game, started, over FROM games {"WHERE NOT over" if unfinished else ""}
                ORDER BY id DESC LIMIT ? OFFSET ?) AS page
            JOIN seats ON game_id = id ORDER BY id DESC, seat""",
            most,
            skip,
        )
        entries = []
        for (game_id, game, started, over), seats in groupby(rows, key=lambda row: row[:4]):
            names, scores, won = zip(*(row[4:] for row in seats), strict=True)
            winners = tuple(seat for seat, has in enumerate(won) if has)
            entries.append(Entry(game_id, game, started, bool(over), names, scores, winners))
        return entries

    def count(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM games")[0][0])

    def recent_players(self, most: int) -> list[str]:
        query = "SELECT player, name FROM seats ORDER BY game_id DESC, seat LIMIT ?"
        names: dict[str, str] = {}
        for player, name in self._database.rows(query, RECENT_SEATS):
            names.setdefault(player, name)
        return list(names.values())[:most]

    def players(self) -> list[str]:
        """Everybody who has finished a game, the most recent first."""
        rows = self._database.rows(
            """SELECT (SELECT name FROM seats WHERE game_id = last AND player = who)
            FROM (SELECT player AS who, max(game_id) AS last FROM seats WHERE over GROUP BY player)
            ORDER BY last DESC, who"""
        )
        return [name for (name,) in rows]

    def record_of(self, name: str) -> list[PlayerRecord]:
        rows = self._database.rows(
            """SELECT game, count(*), sum(won), max(best), sum(prizes) FROM seats
            WHERE player = ? AND over GROUP BY game ORDER BY game""",
            player_of(name),
        )
        return [PlayerRecord(*row) for row in rows]

    def recall(self, key: str, default: Any = None) -> Any:
        rows = self._database.rows("SELECT value FROM memory WHERE key = ?", key)
        return json.loads(rows[0][0]) if rows else default

    def remember(self, key: str, value: object) -> None:
        with self._database.transaction() as database:
            _remember(database, key, value)


def _write_outcome(database: sqlite3.Connection, game_id: int, course: Course[Any], done: int) -> None:
    state = course.state
    database.execute("UPDATE games SET done = ?, over = ? WHERE id = ?", (done, state.over, game_id))
    # A game that was ended before anybody scored is on nobody's record.
    counts = state.over and any(state.scores)
    seats = zip(state.names, state.scores, course.rules.feats(state), strict=True)
    for seat, (name, score, feats) in enumerate(seats):
        who = game_id, seat, name, player_of(name), course.rules.name
        outcome = counts, score, seat in state.winners, feats.best, feats.prizes
        database.execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", who + outcome)


def _remember(database: sqlite3.Connection, key: str, value: object) -> None:
    database.execute("INSERT OR REPLACE INTO memory VALUES (?, ?)", (key, _json(value)))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
