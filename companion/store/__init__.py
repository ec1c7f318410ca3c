"""Games and what the app remembers, in SQLite."""

from companion.store.database import DamagedGame, DamagedStore, NewerStore, NotSaved, StoreError
from companion.store.entries import Edit, Entry, PlayerRecord, PlayMode, Saved
from companion.store.games import Store

Manner = PlayMode  # Its released name.

__all__ = [
    "DamagedGame",
    "DamagedStore",
    "Edit",
    "Entry",
    "Manner",
    "NewerStore",
    "NotSaved",
    "PlayMode",
    "PlayerRecord",
    "Saved",
    "Store",
    "StoreError",
]
