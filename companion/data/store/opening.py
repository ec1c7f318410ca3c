"""Opens the data folder's games, unless the files round them show that some are missing."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from companion.data.home import Home
from companion.data.store.backups import backups
from companion.data.store.database import DamagedStore, StoreError, read_only
from companion.data.store.games import Store
from companion.data.store.ledger import read_ledger
from companion.data.store.raw_rows import PAGE, logged_rows
from companion.data.store.rows import EditRow
from companion.data.store.tables import read_game

_BAD_BACKUP = sqlite3.Error, StoreError, ValueError, MemoryError


def open_games(home: Home, *, thorough: bool = False) -> Store:
    """Changes nothing. Raises DamagedStore too if the store is behind its own backups or log."""
    store = Store(home.rules, home.database, thorough=thorough)
    if lack := _behind_a_backup(store, home) or _behind_its_log(store, home):
        store.close()
        raise DamagedStore.lacking(home.database, lack)
    return store


def _behind_a_backup(store: Store, home: Home) -> str | None:
    """The newest sound backup decides."""
    for path in backups(home):
        with suppress(*_BAD_BACKUP):
            game_id, started, edits = _last_game(path)
            if game_id in store.damage or _has_reached(store, game_id, started, edits):
                return None
            # It is only now worth the time to see whether it is the backup that is damaged.
            with closing(Store(home.rules, path, thorough=True)) as backup:
                if not backup.damage:
                    return f"{path.name} has more of game {game_id}"
    emptied = not home.database.is_file() or home.database.stat().st_size <= PAGE
    return "there are backups of it" if emptied and backups(home) and not store.count() else None


def _last_game(backup: Path) -> tuple[int, str, list[Any]]:
    """In the columns that every format has. Raises ValueError if there is none."""
    with closing(read_only(backup)) as database:
        [(game_id, started)] = database.execute("SELECT id, started FROM games ORDER BY id DESC LIMIT 1")
        rows = database.execute("SELECT * FROM edits WHERE game_id = ? ORDER BY number", (game_id,))
        return game_id, started, _moves(EditRow(*row[1:5]) for row in rows)


def _moves(edits: Iterable[EditRow]) -> list[Any]:
    return [(edit.start, edit.moves) for edit in edits if not edit.is_rename]


def _has_reached(store: Store, game_id: int, started: str, theirs: list[Any]) -> bool:
    """A deleted game leaves a tombstone, and an edit goes only to make way for another."""
    with store.database.snapshot() as database:
        query = "SELECT id FROM games WHERE id >= :id AND started = :started OR id = :id AND game = ''"
        ids = database.execute(query, {"id": game_id, "started": started}).fetchall()
        for game in filter(None, (read_game(database, each) for (each,) in ids)):
            ours, excused = _moves(game.edits), game.head.is_tombstone or game.head.id in store.damage
            if excused or len(ours) >= len(theirs) or ours != theirs[: len(ours)]:
                return True
    return False


def _behind_its_log(store: Store, home: Home) -> str | None:
    """SQLite ignores a log from its first bad byte on. With no ledger to tell, see what the rest holds."""
    if read_ledger(home.database):
        return None
    logged: dict[int, tuple[Any, ...]] = {}
    with suppress(OSError):
        for rowid, values in logged_rows(home.database):
            match values:
                case (None, str(), str(), str(), str(), str(), int(), *_) if rowid:
                    # Its `done`, `over`, `uid` and `revision`, though format 1 has only the first two.
                    logged.setdefault(rowid, values[6:10])
    stored = {}
    # As the rows are in the file: `store` may hold an upgraded copy of them.
    with suppress(sqlite3.Error), closing(read_only(home.database)) as database:
        stored = {row[0]: row[6:10] for row in database.execute("SELECT * FROM games")} if logged else {}
    behind = (
        game_id
        for game_id, reached in logged.items()
        if stored.get(game_id) != reached and game_id not in store.damage
    )
    return next((f"its log has more of game {game_id}" for game_id in behind), None)
