"""Games and what the app remembers, in SQLite."""

from companion.data.store.database import DamagedGame, DamagedStore, NewerStore, NotSaved, StoreError
from companion.data.store.entries import Edit, Entry, PlayerRecord, PlayMode, Saved
from companion.data.store.games import Store

__all__ = [
    "DamagedGame",
    "DamagedStore",
    "Edit",
    "Entry",
    "NewerStore",
    "NotSaved",
    "PlayMode",
    "PlayerRecord",
    "Saved",
    "Store",
    "StoreError",
]
