"""Opens the data folder's games, unless the files round them show that some are missing."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from companion.home import Home
from companion.store.backups import backups
from companion.store.database import DamagedStore, StoreError, read_only
from companion.store.games import Store
from companion.store.ledger import read_ledger
from companion.store.raw_rows import PAGE, logged_rows

_BAD_BACKUP = sqlite3.Error, StoreError, ValueError, MemoryError


def open_games(home: Home, *, thorough: bool = False) -> Store:
    """Changes nothing. Raises DamagedStore too if the store is behind its own backups or log."""
    store = Store(home.database, thorough=thorough)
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
            with closing(Store(path, thorough=True)) as backup:
                if not backup.damage:
                    return f"{path.name} has more of game {game_id}"
    emptied = not home.database.is_file() or home.database.stat().st_size <= PAGE
    return "there are backups of it" if emptied and backups(home) and not store.count() else None


def _last_game(backup: Path) -> tuple[int, str, list[Any]]:
    """In the columns that every format has. Raises ValueError if there is none."""
    with closing(read_only(backup)) as database:
        [(game_id, started)] = database.execute("SELECT id, started FROM games ORDER BY id DESC LIMIT 1")
        query = "SELECT start, moves, players FROM edits WHERE game_id = ? ORDER BY number"
        return game_id, started, database.execute(query, (game_id,)).fetchall()


def _has_reached(store: Store, game_id: int, started: str, theirs: list[Any]) -> bool:
    """Games are never deleted, and an edit only to make way for another."""
    for game in store.begun_at(started, game_id):
        ours = [(edit.start, edit.moves, edit.players) for edit in game.edits]
        if len(ours) >= len(theirs) or ours != theirs[: len(ours)] or game.head.id in store.damage:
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
                    # As below, though format 1 ends after `over`.
                    logged.setdefault(rowid, values[6:10])
    stored = (
        {head.id: (head.done, head.over, head.uid, head.revision) for head in store.heads()} if logged else {}
    )
    behind = (
        game_id
        for game_id, reached in logged.items()
        if stored.get(game_id, ())[: len(reached)] != reached and game_id not in store.damage
    )
    return next((f"its log has more of game {game_id}" for game_id in behind), None)
