"""Stored games, the history, and what the app remembers between them."""

import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from companion.record import header_line, move_line
from companion.rules import RULES
from companion.rules.course import AnyCourse
from companion.rules.moves import player_of
from companion.store import tables
from companion.store.checking import damaged_games, gone_backwards
from companion.store.database import DamagedGame, DamagedStore, Database, StoreError
from companion.store.entries import Edit, Entry, PlayerRecord, PlayMode, Saved
from companion.store.ledger import Ledger, ledger_of, read_ledger, write_ledger
from companion.store.memory import remembered
from companion.store.reading import DOUBTFUL, UNREADABLE, entry_of, read_saved
from companion.store.rows import HEAD, EditRow, Head, StoredGame, as_json, seal_of

CHECKED_BYTES, CHECKED_GAMES = 16_000_000, 200
"""More would slow the start. Damage beyond these shows when it is read, or backed up after the next game."""
LARGEST_ID = 2**63 - 1
RECENT_SEATS = 400
"""How far back to look for recent players: about a hundred games."""
DELETED = """(SELECT id FROM games WHERE instr(manner, '"deleted":true'))"""


class Store:
    """Each write is one transaction, on disk when it returns. With no path, nothing outlives the object."""

    def __init__(self, path: Path | None = None, *, thorough: bool = False) -> None:
        """Opening changes nothing. `thorough` checks every row, however large the file."""
        self.path = path
        self.damage: dict[int, str] = {}
        """What is wrong with each game that has been found damaged. Those refuse changes until recovered."""
        # The ledger is read first, so that another process's move cannot put it ahead.
        ledger = read_ledger(path) if path else None
        self._database = Database(path, checked=thorough or _size(path) < CHECKED_BYTES)
        try:
            with self._database.snapshot() as database:
                if path and ledger and (lack := gone_backwards(database, ledger)):
                    raise DamagedStore.lacking(path, lack)
                self.damage = damaged_games(database, -1 if thorough else CHECKED_GAMES)
        except StoreError:
            self.close()
            raise
        # The ledger may hold the only whole copy of a damaged game's head.
        self._spare_heads = [head for head in ledger.heads if head.id in self.damage] if ledger else []

    def close(self) -> None:
        self._database.close()

    def settle(self) -> None:
        """Empty the log into the file, and bring the ledger up to date: at each start and after each game."""
        self._database.checkpoint()
        self._keep_ledger()

    def create(self, course: AnyCourse, manner: PlayMode) -> int:
        """Store a game with no moves yet, as the one being played."""
        started = datetime.now().isoformat(timespec="seconds")
        with self._database.transaction() as database:
            [(game_id,)] = database.execute("SELECT coalesce(max(id), 0) + 1 FROM games")
            head = Head(game_id, course.rules.name, started, header_line(course.header), as_json(manner))
            head = head.but(uid=uuid.uuid4().hex, revision=tables.next_revision(database))
            tables.write_game(database, StoredGame(head.but(tip=head.first_seal).at(course, 0), ()))
            _remember(database, "current", as_json(game_id))
        self._keep_ledger()
        return int(game_id)

    def add_edit(self, game_id: int, number: int, edit: Edit, result: AnyCourse) -> None:
        """Store edit `number`, counted from 0, in place of any that were waiting for Redo."""
        moves, players = (
            "\n".join(map(move_line, edit.moves)),
            as_json(edit.players) if edit.players else None,
        )
        with self._changing(game_id, ending=result.state.over) as (database, head):
            query = "SELECT number, seal FROM edits WHERE game_id = ? AND number >= ?"
            seals = dict(database.execute(query, (game_id, number - 1)).fetchall())
            row = EditRow(number, edit.start, moves, players).after(seals.pop(number - 1, head.first_seal))
            dropped = (head.dropped_seals | set(map(str, seals.values()))) - {str(row.seal)}
            tables.write_edits(database, game_id, number, (row,))
            head = head.but(tip=row.seal, dropped=" ".join(sorted(dropped)))
            tables.write_head(database, head.at(result, number + 1))

    def move_to(self, game_id: int, done: int, result: AnyCourse) -> None:
        """Undo or redo."""
        with self._changing(game_id, ending=result.state.over) as (database, head):
            tables.write_head(database, head.at(result, done))

    def keep_notes(self, game_id: int, notes: dict[str, Any]) -> None:
        text = as_json(notes)
        with self._database.transaction() as database:
            query = "UPDATE games SET notes = ?, notes_seal = ? WHERE id = ?"
            database.execute(query, (text, seal_of([text]), game_id))

    def keep_manner(self, game_id: int, manner: PlayMode) -> None:
        with self._changing(game_id) as (database, head):
            tables.write_head(database, head.but(manner=as_json(manner)))

    def delete(self, game_id: int) -> None:
        self.keep_manner(game_id, msgspec.structs.replace(self.load(game_id).manner, deleted=True))

    def load(self, game_id: int) -> Saved:
        """As much as can be read. Raises DamagedGame if that is nothing."""
        saved = read_saved(self.stored(game_id))
        if saved is None or saved.damage:
            self.damage[game_id] = saved.damage if saved else UNREADABLE
        if saved is None:
            raise DamagedGame({game_id: UNREADABLE})
        if saved.manner.deleted:
            raise StoreError(f"Game {game_id} has been deleted.")
        return saved

    def stored(self, game_id: int) -> StoredGame:
        with self._database.snapshot() as database:
            game = tables.read_game(database, game_id) if 0 < game_id <= LARGEST_ID else None
        if game is None:
            raise StoreError(f"There is no game {game_id} in {self.path}; `companion games` lists them.")
        return game

    def heads(self) -> list[Head]:
        return [Head(*row) for row in self._database.rows(f"SELECT {HEAD} FROM games ORDER BY id")]

    def begun_at(self, started: str, least_id: int) -> list[StoredGame]:
        rows = self._database.rows("SELECT id FROM games WHERE id >= ? AND started = ?", least_id, started)
        return [self.stored(game_id) for (game_id,) in rows]

    def put(self, games: Iterable[StoredGame]) -> None:
        """Store whole games, each in place of any with its id, and as changed later than it was before."""
        with self._database.transaction() as database:
            for game in games:
                revision = max(tables.next_revision(database), game.head.revision + 1)
                tables.write_game(database, replace(game, head=game.head.but(revision=revision)))
        self.settle()

    def memory(self) -> dict[str, str]:
        """As it is stored."""
        return dict(self._database.rows("SELECT CAST(key AS TEXT), CAST(value AS TEXT) FROM memory"))

    def put_memory(self, memory: Mapping[str, str]) -> None:
        with self._database.transaction() as database:
            for key, text in memory.items():
                _remember(database, key, text)

    def copy_to(self, path: Path) -> None:
        self._database.copy_to(path)

    def ledger(self) -> Ledger:
        with self._database.snapshot() as database:
            return ledger_of(database)

    def history(self, most: int = -1, skip: int = 0, *, unfinished: bool = False) -> list[Entry]:
        """The newest games first."""
        which = f"id NOT IN {DELETED} {'AND NOT over' * unfinished}"
        query = f"SELECT {HEAD} FROM games WHERE {which} ORDER BY id DESC"
        heads = map(Head._make, self._database.rows(f"{query} LIMIT ? OFFSET ?", most, skip))
        entries = [entry_of(head, self.damage.get(head.id, "")) for head in heads]
        # These are asked for in order to be resumed.
        return [entry for entry in entries if entry.game and entry.names] if unfinished else entries

    def count(self) -> int:
        return int(
            self._database.rows(f"SELECT (SELECT count(*) FROM games) - (SELECT count(*) FROM {DELETED})")[0][
                0
            ]
        )

    def recent_players(self, most: int) -> list[str]:
        query = f"""SELECT player, CAST(name AS TEXT) FROM seats WHERE game_id NOT IN {DELETED}
            ORDER BY game_id DESC, seat LIMIT ?"""
        names: dict[str, str] = {}
        for player, name in self._database.rows(query, RECENT_SEATS):
            names.setdefault(player, name)
        return list(names.values())[:most]

    def players(self) -> list[str]:
        """Everybody who has finished a game, the most recent first."""
        rows = self._database.rows(
            f"""SELECT (SELECT name FROM seats WHERE game_id = last AND player = who)
            FROM (SELECT player AS who, max(game_id) AS last FROM seats
                WHERE over AND game_id NOT IN {DELETED} GROUP BY player)
            ORDER BY last DESC, who"""
        )
        return [name for (name,) in rows if isinstance(name, str)]

    def games_of(self, name: str) -> list[int]:
        query = f"SELECT DISTINCT game_id FROM seats WHERE player = ? AND game_id NOT IN {DELETED} ORDER BY 1"
        return [game_id for (game_id,) in self._database.rows(query, player_of(name))]

    def record_of(self, name: str) -> list[PlayerRecord]:
        rows = self._database.rows(
            f"""SELECT game, count(*), sum(won), max(best), sum(prizes) FROM seats
            WHERE player = ? AND over AND game_id NOT IN {DELETED} GROUP BY game ORDER BY game""",
            player_of(name),
        )
        return [PlayerRecord(*row) for row in rows if row[0] in RULES]

    def recall(self, key: str, default: Any = None) -> Any:
        rows = self._database.rows("SELECT value FROM memory WHERE key = ?", key)
        return remembered(key, rows[0][0], default) if rows else default

    def remember(self, key: str, value: object) -> None:
        with self._database.transaction() as database:
            _remember(database, key, as_json(value))

    @contextmanager
    def _changing(self, game_id: int, *, ending: bool = False) -> Iterator[tuple[sqlite3.Connection, Head]]:
        with self._database.transaction() as database:
            head = tables.read_head(database, game_id)
            # A change would seal the damage in, and throw away the edits that lie beyond it.
            if game_id in self.damage or head is None or not head.is_whole:
                raise DamagedGame({game_id: self.damage.setdefault(game_id, DOUBTFUL)})
            yield database, head.but(revision=tables.next_revision(database))
        (self.settle if ending else self._keep_ledger)()

    def _keep_ledger(self) -> None:
        # The change itself is safe, and a ledger that lags only notices less.
        with suppress(OSError, StoreError):
            if self.path and (ledger := self.ledger()).games:
                ledger.heads.extend([head for head in self._spare_heads if head not in ledger.heads])
                write_ledger(self.path, ledger)


def _size(path: Path | None) -> int:
    try:
        return path.stat().st_size if path else 0
    except OSError:
        return 0


def _remember(database: sqlite3.Connection, key: str, text: str) -> None:
    database.execute("INSERT OR REPLACE INTO memory VALUES (?, ?)", (key, text))
