"""Games and what the app remembers, in SQLite."""

from companion.store.database import DamagedGame, DamagedStore, NewerStore, NotSaved, StoreError
from companion.store.entries import Edit, Entry, Manner, PlayerRecord, Saved
from companion.store.games import Store

__all__ = [
    "DamagedGame",
    "DamagedStore",
    "Edit",
    "Entry",
    "Manner",
    "NewerStore",
    "NotSaved",
    "PlayerRecord",
    "Saved",
    "Store",
    "StoreError",
]
