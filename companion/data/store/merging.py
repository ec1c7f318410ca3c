"""Adds another store's games and players to this one, by their ids. The order of stores does not matter."""

import sqlite3
from dataclasses import dataclass, replace

from companion.data.store import tables
from companion.data.store.games import Store
from companion.data.store.memory import LOCAL
from companion.data.store.reading import cut_short
from companion.data.store.roster import Roster
from companion.data.store.rows import StoredGame

NEW = 0
"""The id of a game that has yet to be given one here."""


@dataclass(slots=True)
class Merged:
    """How many games a merge has changed here, in each way, and how many players."""

    added: int = 0
    updated: int = 0
    deleted: int = 0
    forked: int = 0
    """Those of the added that are another way of playing on a game."""
    players: int = 0
    """Those who were here, and have been renamed, merged or otherwise changed."""
    changed: bool = False
    """It may have gained only a tombstone."""


def merge(store: Store, source: Store, *, prune: bool = True) -> Merged:
    """One transaction. Without `prune`, players with no game are kept, for a later source that has one."""
    merged = Merged()
    with source.database.snapshot() as theirs, store.database.transaction() as ours:
        # In an empty store each game keeps its number. Otherwise they follow the rest, in the order of play.
        is_empty = tables.next_id(ours) == 1
        for (uid,) in theirs.execute("SELECT uid FROM games GROUP BY uid ORDER BY min(id)").fetchall():
            own = tables.read_copies(ours, uid)
            offered = tables.read_copies(theirs, uid)
            _write(ours, own, offered if is_empty else _reconciled(own, offered), merged)
        before = tables.read_roster(ours)
        roster = Roster([*before.players, *tables.read_roster(theirs).players])
        players = roster.among(tables.seated_ids(ours))
        for player in players:
            merged.players += any(before.by_id.get(each, player) != player for each in player.ids)
        merged.changed |= bool(merged.players)
        tables.write_players(ours, players if prune else roster.players, prune=prune)
        memory = {key: text for key, text in tables.read_memory(theirs).items() if key not in LOCAL}
        tables.write_memory(ours, memory | tables.read_memory(ours))
    store.settle()
    return merged


def _reconciled(own: list[StoredGame], offered: list[StoredGame]) -> list[StoredGame]:
    """What should be stored of one game, given the copies here and those from elsewhere.

    A game that was played on differently in two places is kept both ways, under the one uid.
    """
    erased = _erased([*own, *offered])
    ways = _surviving(own, erased)
    for game in _surviving(offered, erased):
        if any(_holds(way, game) and not _is_later(game, way) for way in ways):
            continue
        earlier = [way for way in ways if _holds(game, way)]
        head = game.head.updated(id=earlier[0].head.id if earlier else NEW)
        if earlier and head.length < (had := earlier[0].head.had):
            head = head.updated(had=had, fault=cut_short(head.length, had))
        ways = [*(way for way in ways if way not in earlier), replace(game, head=head)]
    stamp, players = max((each.head.seated, each.head.players) for each in (*own, *offered))
    ways = [replace(way, head=way.head.seating(players, stamp)) for way in ways]
    gone = [game.head for game in own if game.head.id not in {way.head.id for way in ways}]
    if erased and not gone:
        gone = [offered[0].head._replace(id=NEW)]
    return ways + [StoredGame.tombstone(head, erased) for head in gone if erased != _erased(own) or head.game]


def _erased(games: list[StoredGame]) -> set[str]:
    return {mark for game in games if game.head.is_tombstone for mark in game.head.dropped_marks}


def _surviving(games: list[StoredGame], erased: set[str]) -> list[StoredGame]:
    return [game for game in games if not game.head.is_tombstone and erased.isdisjoint(game.chain)]


def _holds(game: StoredGame, other: StoredGame) -> bool:
    """Whether `game` has been through all that `other` has."""
    return other.chain[-1] in game.past


def _is_later(game: StoredGame, other: StoredGame) -> bool:
    """Between copies that hold each other, only the stamps tell which last used Undo or Redo."""

    def rank(copy: StoredGame) -> tuple[bool, int, int]:
        is_in_doubt = bool(copy.head.fault) and not copy.head.had
        # Games from before format 3 have no stamp.
        return not is_in_doubt, copy.head.changed, len(copy.past)

    return _holds(game, other) and rank(game) > rank(other)


def _write(
    database: sqlite3.Connection, own: list[StoredGame], games: list[StoredGame], merged: Merged
) -> None:
    live = {game.head.id for game in own if not game.head.is_tombstone}
    for place, game in enumerate(games):
        if game in own:
            continue
        head = game.head.updated(
            id=game.head.id or tables.next_id(database), revision=tables.next_revision(database)
        )
        tables.write_game(database, replace(game, head=head))
        merged.changed = True
        if head.is_tombstone and head.id in live:
            merged.deleted += 1
            tables.note_erasure(database)
        elif head.id in live:
            merged.updated += 1
        elif not head.is_tombstone:
            merged.added += 1
            merged.forked += any(not each.head.is_tombstone for each in games[:place])
