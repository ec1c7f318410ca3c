"""The database's tables. `PRAGMA user_version` holds the number of migrations that have been run."""

import sqlite3
from collections.abc import Callable

from companion.store import format_1
from companion.store.tables import write_game

FORMAT_1 = """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        started TEXT NOT NULL,
        header TEXT NOT NULL,
        manner TEXT NOT NULL,
        notes TEXT NOT NULL DEFAULT '{}',
        done INTEGER NOT NULL DEFAULT 0,
        over INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX unfinished_games ON games (id) WHERE NOT over;
    CREATE TABLE edits (
        game_id INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        start INTEGER NOT NULL,
        moves TEXT NOT NULL,
        players TEXT,
        PRIMARY KEY (game_id, number)
    ) WITHOUT ROWID;
    -- Derived from the edits, in the same transaction, so that the history needs no replay.
    CREATE TABLE seats (
        game_id INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        over INTEGER NOT NULL,
        score INTEGER NOT NULL,
        won INTEGER NOT NULL,
        best INTEGER NOT NULL,
        prizes INTEGER NOT NULL,
        PRIMARY KEY (game_id, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player, game_id, game, over, won, best, prizes);
    CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    """
# The order and number of columns are part of the format: salvage reads rows with no schema.
FORMAT_2 = """
    ALTER TABLE games ADD COLUMN uid TEXT NOT NULL DEFAULT '';
    ALTER TABLE games ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN length INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN tip INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN dropped TEXT NOT NULL DEFAULT '';
    ALTER TABLE games ADD COLUMN outcome TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE games ADD COLUMN fault TEXT NOT NULL DEFAULT '';
    ALTER TABLE games ADD COLUMN had INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN seal INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN notes_seal INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE edits ADD COLUMN seal INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX games_by_revision ON games (revision);
    CREATE INDEX deleted_games ON games (id) WHERE instr(manner, '"deleted":true');
    """


def _create(database: sqlite3.Connection) -> None:
    _run(database, FORMAT_1)


def _add_seals(database: sqlite3.Connection) -> None:
    games = database.execute("SELECT * FROM games").fetchall()
    _run(database, FORMAT_2)
    for game in games:
        query = "SELECT number, start, moves, players FROM edits WHERE game_id = ? ORDER BY number"
        edits = database.execute(query, game[:1]).fetchall()
        seats = database.execute("SELECT * FROM seats WHERE game_id = ? ORDER BY seat", game[:1])
        write_game(database, format_1.sealed_game(game, edits, [seat[1:] for seat in seats]))


def _run(database: sqlite3.Connection, script: str) -> None:
    # `executescript` would commit the transaction that the migration is in.
    for statement in script.split(";"):
        database.execute(statement)


MIGRATIONS: tuple[Callable[[sqlite3.Connection], None], ...] = (_create, _add_seals)
VERSION = len(MIGRATIONS)
