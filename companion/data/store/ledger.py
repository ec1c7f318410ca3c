"""A small file beside the database that says how far it had got, so that a loss cannot pass in silence.

It is written after each change has been committed, and so is never ahead of a sound database.
"""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

import msgspec

from companion.data.store.database import NewerStore
from companion.data.store.roster import Player
from companion.data.store.rows import HEAD, Head, seal_of
from companion.data.store.schema import VERSION
from companion.data.store.tables import read_roster
from disk import write_whole

RECENT = 8
"""Games whose heads are kept: more than are touched between two backups."""


class Ledger(msgspec.Struct, frozen=True):
    games: int
    last_id: int
    heads: list[Head]
    """Of the games that were changed last."""
    players: list[Player] = []
    """Of those games."""
    format: int = VERSION


class _LedgerVersion(msgspec.Struct):
    format: int


def ledger_path(database: Path) -> Path:
    return database.with_suffix(".ledger")


def ledger_of(database: sqlite3.Connection, spare: Iterable[Head] = ()) -> Ledger:
    rows = database.execute(f"SELECT {HEAD} FROM games ORDER BY revision DESC, id DESC LIMIT {RECENT}")
    heads = [head for head in map(Head._make, rows) if head.is_whole]
    heads += [head for head in spare if head not in heads]
    players = read_roster(database).among(player for head in heads for player in head.players)
    [(games, last_id)] = database.execute("SELECT (SELECT count(*) FROM games), (SELECT max(id) FROM games)")
    return Ledger(games, last_id or 0, heads, players)


def write_ledger(database: Path, ledger: Ledger) -> None:
    """A line of JSON, and a line with its seal."""
    line = msgspec.json.encode(ledger).decode()
    write_whole(ledger_path(database), f"{line}\n{seal_of([line])}\n".encode())


def read_ledger(database: Path) -> Ledger | None:
    """None if it is missing or damaged. It holds nothing that a sound database lacks."""
    path = ledger_path(database)
    try:
        line, seal, _ = path.read_bytes().decode().split("\n")
        if int(seal) != seal_of([line]):
            return None
        if (version := msgspec.json.decode(line, type=_LedgerVersion).format) > VERSION:
            raise NewerStore.of(database, version)
        return msgspec.json.decode(line, type=Ledger)
    except (OSError, ValueError, msgspec.MsgspecError):
        return None
