"""The database's tables. `PRAGMA user_version` holds the number of migrations that have been run."""

MIGRATIONS = (
    """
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
    """,
)
VERSION = len(MIGRATIONS)
