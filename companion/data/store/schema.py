"""The database's tables. `PRAGMA user_version` holds the number of migrations that have been run."""

import sqlite3

from companion.data.store import upgrading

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
FORMAT_3 = """
    ALTER TABLE games ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN seated INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE edits RENAME COLUMN players TO alias;
    CREATE TABLE players (id INTEGER PRIMARY KEY, player TEXT NOT NULL, seal INTEGER NOT NULL);
    CREATE INDEX games_by_uid ON games (uid);
    DROP INDEX IF EXISTS deleted_games;
    CREATE INDEX tombstones ON games (id) WHERE game = '';
    """
MIGRATIONS = FORMAT_1, FORMAT_2, FORMAT_3
VERSION = len(MIGRATIONS)


def add_tables(database: sqlite3.Connection, version: int, to: int = VERSION) -> None:
    # `executescript` would commit the transaction that the migration is in.
    for statement in "".join(MIGRATIONS[version:to]).split(";"):
        database.execute(statement)


def migrate(database: sqlite3.Connection, version: int) -> None:
    """The tables are brought up to date first, so that today's code can rewrite the rows."""
    add_tables(database, version)
    if version < 2:
        upgrading.seal_games(database)
    if version < 3:
        upgrading.give_players_ids(database)
    database.execute(f"PRAGMA user_version = {VERSION}")
