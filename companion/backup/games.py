"""The games' part of a backup."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace

import msgspec

from companion.home import Home
from companion.store import PlayMode, Store, StoreError
from companion.store.backups import back_up
from companion.store.database import cause_of
from companion.store.ledger import write_ledger
from companion.store.merging import merge
from companion.store.opening import open_games
from companion.store.recovery import needs_recovery, recover
from companion.store.rows import StoredGame, as_json
from companion.store.salvage import Salvaged
from disk import remove_drafts, replacing

SPARE = "games-000001.sqlite"
LOCAL_MEMORY = "current", "put_aside"
"""These hold ids, which another store gives to other games."""


def save_games(
    ours: Salvaged, theirs: Salvaged, backup: Home, packs: Mapping[str, str], problems: list[str]
) -> int:
    """The file is replaced whole, as a stick may be pulled out. Returns how many games it holds."""
    with closing(Store()) as store:
        merge(store, theirs.games)
        merge(store, _with_packs(ours.games, packs), later=True)
        store.put_memory(_portable(theirs.memory | ours.memory))
        backup.backups.mkdir(exist_ok=True)
        remove_drafts(backup.backups)
        # Twice, so that one bad sector of the stick loses nothing.
        for path in (backup.database, backup.backups / SPARE):
            try:
                with replacing(path) as draft:
                    store.copy_to(draft)
            except sqlite3.Error as error:
                raise StoreError(f"{path} cannot be written: {cause_of(error)}.") from error
        write_ledger(backup.database, store.ledger())
        problems += _still_lacking(ours, store)
        return store.count()


def restore_games(theirs: Salvaged, home: Home, packs: Mapping[str, str], problems: list[str]) -> int:
    """Returns how many were added or brought further on."""
    if needs_recovery(home):
        recover(home)
    with closing(open_games(home)) as store:
        changed = merge(store, _with_packs(theirs.games, packs))
        store.put_memory(_portable(theirs.memory) | store.memory())
        problems += (f"In the backup: {loss}" for loss in _still_lacking(theirs, store))
    if changed:
        back_up(home)
    return len(changed)


def _with_packs(games: list[StoredGame], packs: Mapping[str, str]) -> Iterator[StoredGame]:
    """A pack whose name was taken has been given another."""
    for game in games:
        play_mode = msgspec.json.decode(game.head.manner, type=PlayMode)
        if (pack := packs.get(play_mode.pack, play_mode.pack)) != play_mode.pack:
            play_mode = msgspec.structs.replace(play_mode, pack=pack)
            game = replace(game, head=game.head.but(manner=as_json(play_mode)))
        yield game


def _portable(memory: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in memory.items() if key not in LOCAL_MEMORY}


def _still_lacking(source: Salvaged, store: Store) -> list[str]:
    """What could not be read in the source, and the store does not have whole either."""
    whole = {head.uid for head in store.heads() if not head.fault}
    mended = {game.head.id for game in source.games if game.head.fault and game.head.uid in whole}
    return [loss for game_id, loss in source.losses.items() if game_id not in mended]
