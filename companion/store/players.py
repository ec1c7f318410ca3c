"""What is kept of each player besides their games, and changes to all of a player's games at once."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from companion.rules.moves import player_of
from companion.store.database import DamagedGame, StoreError
from companion.store.games import Store
from companion.store.memory import Profile
from companion.store.reading import read_saved
from companion.store.rows import EditRow, StoredGame, as_json


def profile(store: Store, name: str) -> Profile:
    return msgspec.convert(store.recall(_key(name), {}), Profile)


def keep_profile(store: Store, name: str, **fields: object) -> None:
    store.remember(_key(name), replace(profile(store, name), **fields))


def spellings(store: Store, names: Iterable[str]) -> dict[str, str]:
    return {name: said for name in names if (said := profile(store, name).said)}


def listed_players(store: Store, names: Iterable[str]) -> list[str]:
    """Without those who have been removed."""
    return [name for name in names if not profile(store, name).removed]


def rename_everywhere(store: Store, old: str, new: str) -> None:
    """All in one transaction. If `new` is another player's name, the two become one."""
    games = [_renamed(store.stored(game_id), old, new) for game_id in store.games_of(old)]
    mine, theirs = profile(store, old), profile(store, new)
    merging = player_of(new) != player_of(old) and bool(store.games_of(new))
    store.put(games)
    # A respelling is of the old name.
    kept = replace(theirs, picture=theirs.picture or mine.picture) if merging else replace(mine, said="")
    store.put_memory({_key(old): "{}"} | {_key(new): as_json(replace(kept, removed=False))})


def _renamed(game: StoredGame, old: str, new: str) -> StoredGame:
    """With one more edit, in place of any that were waiting for Redo."""
    head, saved = game.head, read_saved(game)
    if saved is None or saved.damage:
        raise DamagedGame({head.id: saved.damage if saved else "It cannot be read."})
    course = saved.course
    names = tuple(new if player_of(name) == player_of(old) else name for name in course.header.players)
    if player_of(old) != player_of(new) and player_of(new) in map(player_of, course.header.players):
        raise StoreError(f"{old} and {new} played against each other, so they cannot be one player.")
    kept, dropped = game.edits[: saved.done], game.edits[saved.done :]
    row = EditRow(saved.done, len(course.moves), "", as_json(names)).after(
        kept[-1].seal if kept else head.first_seal
    )
    seals = (head.dropped_seals | {str(edit.seal) for edit in dropped}) - {str(row.seal)}
    head = head.but(tip=row.seal, dropped=" ".join(sorted(seals)))
    renamed = course.with_header(replace(course.header, players=names))
    return StoredGame(head.at(renamed, saved.done + 1), (*kept, row), game.notes)


def _key(name: str) -> str:
    return f"player:{player_of(name)}"
