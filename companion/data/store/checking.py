"""Looks for damage in a database that SQLite is content to open."""

import sqlite3

from companion.data.store.ledger import Ledger
from companion.data.store.reading import DOUBTFUL, UNREADABLE, named, read_saved
from companion.data.store.roster import Roster
from companion.data.store.tables import read_game, read_head, read_roster, read_seats
from companion.rules.playthrough import Rulebooks

REPLAYED = 30
"""Of the games that have only the migration's seal, the newest are replayed too, at some 5 ms each."""


def gone_backwards(database: sqlite3.Connection, ledger: Ledger, rules: Rulebooks) -> str | None:
    """What the ledger knows of and the database lacks, as the end of a sentence."""
    [(games,)] = database.execute("SELECT count(*) FROM games")
    if games < ledger.games:
        return f"it holds {games} of the {ledger.games} games that were stored"
    for known in ledger.heads:
        head = read_head(database, known.id)
        if head is None or (head.is_whole and (head.uid != known.uid or head.revision < known.revision)):
            return f"it lacks the latest of {named(known, Roster(ledger.players), rules)}"
    return None


def damaged_games(database: sqlite3.Connection, newest: int, rules: Rulebooks) -> dict[int, str]:
    """What is wrong with each, by id. It looks at so many games, or with -1 at all."""
    damage, replayed, roster = {}, 0, read_roster(database)
    for (game_id,) in database.execute("SELECT id FROM games ORDER BY id DESC LIMIT ?", (newest,)).fetchall():
        if (game := read_game(database, game_id)) is None or game.head.is_tombstone:
            continue
        replayed += (unproven := not game.head.revision)
        if not game.is_whole or (unproven and replayed <= REPLAYED):
            saved = read_saved(game, rules)
            if cause := saved.damage if saved else UNREADABLE:
                damage[game_id] = cause
        if read_seats(database, game_id) != game.head.seats or roster.lacking(game.head.players):
            damage.setdefault(game_id, DOUBTFUL)
    return damage
