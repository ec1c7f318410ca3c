"""Adds games from elsewhere to a store, and doubles none."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from companion.store.games import Store
from companion.store.reading import cut_short
from companion.store.rows import StoredGame


def merge(store: Store, games: Iterable[StoredGame], *, later: bool = False) -> list[int]:
    """Returns the ids of those that were new, or further on than the copy here. One transaction.

    A game that was played on differently in two places is kept both ways, under the one uid. Edits do not
    tell which side last used Undo or Redo: `later` says that it is these games.
    """
    copies: dict[str, list[int]] = defaultdict(list)
    for head in store.heads():
        copies[head.uid].append(head.id)
    taken = {game_id for ids in copies.values() for game_id in ids}
    games = list(games)
    # In an empty store each game keeps its number. Otherwise they follow the rest, in the order of play.
    spare = 1 + max(taken or {game.head.id for game in games}, default=0)
    renumber, changed = bool(taken), dict[int, StoredGame]()
    for game in sorted(games, key=lambda game: game.head.id):
        ours = [changed.get(game_id) or store.stored(game_id) for game_id in copies[game.head.uid]]
        if any(_holds(own, game) and not _supersedes(game, own, later) for own in ours):
            continue
        if earlier := next((own for own in ours if _holds(game, own)), None):
            head = game.head.but(id=earlier.head.id)
            if head.length < earlier.head.had:
                head = head.but(had=earlier.head.had, fault=cut_short(head.length, earlier.head.had))
        else:
            head = game.head
            if renumber or head.id in taken:
                head, spare = head.but(id=spare), spare + 1
            taken.add(head.id)
            copies[head.uid].append(head.id)
        changed[head.id] = replace(game, head=head)
    store.put(sorted(changed.values(), key=lambda game: (game.head.revision, game.head.id)))
    return sorted(changed)


def _holds(game: StoredGame, other: StoredGame) -> bool:
    """Whether `game` has been through all that `other` has."""
    tip = other.head.tip
    passed = {game.head.first_seal, *(edit.seal for edit in game.edits)}
    return tip in passed or str(tip) in game.head.dropped_seals


def _supersedes(game: StoredGame, other: StoredGame, later: bool) -> bool:
    """Whether they have the same edits, and it is `game` that has the better head."""
    new, old = game.head, other.head
    if new.tip != old.tip or (new.fault and not old.fault):
        return False
    was_in_doubt = bool(old.fault) and not old.had and not new.fault
    return was_in_doubt or (
        later and (new.done, new.manner, game.notes) != (old.done, old.manner, other.notes)
    )
