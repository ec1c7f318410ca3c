"""Stored games, the history, and what the app remembers between them."""

import sqlite3
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.data.record import header_line, move_line
from companion.data.store import tables
from companion.data.store.checking import damaged_games, gone_backwards
from companion.data.store.database import DamagedGame, DamagedStore, Database, StoreError
from companion.data.store.entries import Edit, Entry, PlayerRecord, PlayMode, Saved
from companion.data.store.ledger import Ledger, ledger_of, read_ledger, write_ledger
from companion.data.store.memory import remembered
from companion.data.store.reading import DOUBTFUL, UNREADABLE, decoded, entry_of, read_saved
from companion.data.store.roster import Player, Roster
from companion.data.store.rows import EDIT, HEAD, EditRow, Head, StoredGame, as_json, seal_of
from companion.rules.playthrough import AnyPlaythrough, Rulebooks
from disk.stamps import stamp_after

CHECKED_BYTES, CHECKED_GAMES = 16_000_000, 200
"""More would slow the start. Damage beyond these shows when it is read, or backed up after the next game."""
LARGEST_ID = 2**63 - 1
RECENT_SEATS = 400
"""How far back to look for recent players: about a hundred games."""
DELETED = "(SELECT id FROM games WHERE game = '')"
ANY_OF = "IN (SELECT value FROM json_each(?))"


class Store:
    """All the stored games and players, in one SQLite file.

    Each write is one transaction, on disk when it returns. With no path, nothing outlives the object.
    """

    def __init__(self, rules: Rulebooks, path: Path | None = None, *, thorough: bool = False) -> None:
        """Opening changes nothing. `thorough` checks every row, however large the file."""
        self.rules, self.path = rules, path
        self.damage: dict[int, str] = {}
        """What is wrong with each game that has been found damaged. Those refuse changes until recovered."""
        # The ledger is read first, so that another process's move cannot put it ahead.
        ledger = read_ledger(path) if path else None
        self.database = Database(path, checked=thorough or _size(path) < CHECKED_BYTES)
        try:
            with self.database.snapshot() as database:
                if path and ledger and (lack := gone_backwards(database, ledger, rules)):
                    raise DamagedStore.lacking(path, lack)
                self.damage = damaged_games(database, -1 if thorough else CHECKED_GAMES, rules)
        except StoreError:
            self.close()
            raise
        # The ledger may hold the only whole copy of a damaged game's head.
        self._spare_heads = [head for head in ledger.heads if head.id in self.damage] if ledger else []

    def close(self) -> None:
        self.database.close()

    def settle(self) -> None:
        """Empty the log into the file, and bring the ledger up to date: at each start and after each game."""
        self.database.checkpoint()
        self._keep_ledger()

    def create(self, playthrough: AnyPlaythrough, play_mode: PlayMode) -> int:
        """Store a game with no moves yet, as the one being played. A name that is new makes a new player."""
        started = datetime.now().isoformat(timespec="seconds")
        with self.database.transaction() as database:
            roster, game_id = tables.read_roster(database), tables.next_id(database)
            players = [roster.named(name) or Player.new(name) for name in playthrough.header.names]
            header = replace(playthrough.header, players=tuple(player.ids[0] for player in players))
            head = Head(game_id, playthrough.rules.name, started, header_line(header), as_json(play_mode))
            head = head.updated(
                uid=uuid.uuid4().hex, revision=tables.next_revision(database), seated=stamp_after()
            )
            tables.write_players(database, players)
            tables.write_game(database, StoredGame(head.updated(tip=head.first_seal).at(playthrough, 0), ()))
            tables.write_memory(database, {"current": as_json(game_id)})
        self._keep_ledger()
        return game_id

    def add_edit(self, game_id: int, number: int, edit: Edit, result: AnyPlaythrough) -> None:
        """Store edit `number`, counted from 0, in place of any that were waiting for Redo."""
        with self._changing(game_id, ending=result.state.over) as (database, head):
            query = f"SELECT {EDIT} FROM edits WHERE game_id = ? AND number >= ?"
            rows = {row[0]: EditRow(*row) for row in database.execute(query, (game_id, number - 1))}
            before = rows.pop(number - 1, None)
            row = EditRow(number, edit.start, "\n".join(map(move_line, edit.moves)))
            row = row.after(before.seal if before else head.first_seal)
            dropped = (head.dropped_marks | {each.mark for each in rows.values()}) - {row.mark}
            tables.write_edits(database, game_id, number, (row,))
            head = head.updated(
                tip=row.seal, dropped=" ".join(sorted(dropped)), changed=stamp_after(head.changed)
            )
            tables.write_head(database, head.at(result, number + 1))

    def move_to(self, game_id: int, done: int, result: AnyPlaythrough) -> None:
        """Undo or redo."""
        with self._changing(game_id, ending=result.state.over) as (database, head):
            tables.write_head(database, head.updated(changed=stamp_after(head.changed)).at(result, done))

    def keep_notes(self, game_id: int, notes: dict[str, Any]) -> None:
        text = as_json(notes)
        with self.database.transaction() as database:
            query = "UPDATE games SET notes = ?, notes_seal = ? WHERE id = ?"
            database.execute(query, (text, seal_of([text]), game_id))

    def keep_play_mode(self, game_id: int, play_mode: PlayMode) -> None:
        with self._changing(game_id) as (database, head):
            tables.write_head(
                database, head.updated(manner=as_json(play_mode), changed=stamp_after(head.changed))
            )

    def rename_packs(self, name_of: Callable[[str], str]) -> None:
        """Change the name that each game has its pack by. It is no step of play, so it takes no stamp."""
        with self.database.transaction() as database:
            for game_id, manner in database.execute("SELECT id, manner FROM games").fetchall():
                mode = decoded(manner, PlayMode)
                if mode and name_of(mode.pack) != mode.pack and (head := tables.read_head(database, game_id)):
                    manner = as_json(replace(mode, pack=name_of(mode.pack)))
                    tables.write_head(
                        database, head.updated(manner=manner, revision=tables.next_revision(database))
                    )

    def reseat(self, game_id: int, seat: int, name: str) -> None:
        """Give a seat to the player of this name, spelt so. Whoever had it is erased if it was their last."""
        with self._changing(game_id) as (database, head):
            roster, players = tables.read_roster(database), list(head.players)
            player = roster.named(name) or Player.new(name)
            if players[seat] in player.ids and name != roster.name(players[seat]):
                player = player.changed(name=name)
            players[seat] = player.ids[0]
            stamp = stamp_after(head.seated)
            # A game that is kept two ways had the same people at it.
            for each in (way.head for way in tables.read_copies(database, head.uid)):
                if each.is_whole and not each.is_tombstone:
                    tables.write_head(database, each.updated(revision=head.revision).seating(players, stamp))
            tables.write_players(database, [player], prune=True)

    def delete(self, game_id: int) -> None:
        """With any player who has no other game. `backups.back_up` then erases the other copies."""
        game = self.stored(game_id)
        with self._changing(game_id, ending=True) as (database, _):
            tables.erase_game(database, game)
            tables.write_players(database, (), prune=True)

    def load(self, game_id: int) -> Saved:
        """As much as can be read. Raises DamagedGame if that is nothing."""
        saved = read_saved(self.stored(game_id), self.rules, self.roster())
        if saved is None or saved.damage:
            self.damage[game_id] = saved.damage if saved else UNREADABLE
        if saved is None:
            raise DamagedGame({game_id: UNREADABLE})
        return saved

    def stored(self, game_id: int) -> StoredGame:
        with self.database.snapshot() as database:
            game = tables.read_game(database, game_id) if 0 < game_id <= LARGEST_ID else None
        if game is None:
            raise StoreError(f"There is no game {game_id} in {self.path}; `companion games` lists them.")
        if game.head.is_tombstone:
            raise StoreError(f"Game {game_id} has been deleted.")
        return game

    def whole_uids(self) -> set[str]:
        """Of the games that have lost nothing to damage."""
        return {uid for (uid,) in self.database.rows("SELECT uid FROM games WHERE fault = ''")}

    def roster(self) -> Roster:
        with self.database.snapshot() as database:
            return tables.read_roster(database)

    def keep_player(self, player: Player) -> None:
        with self.database.transaction() as database:
            tables.write_players(database, [player])
        self._keep_ledger()

    def ledger(self) -> Ledger:
        with self.database.snapshot() as database:
            return ledger_of(database, self._spare_heads)

    def history(self, most: int = -1, skip: int = 0, *, unfinished: bool = False) -> list[Entry]:
        """The newest games first."""
        which = f"id NOT IN {DELETED} {'AND NOT over' * unfinished}"
        query, roster = f"SELECT {HEAD} FROM games WHERE {which} ORDER BY id DESC", self.roster()
        heads = map(Head._make, self.database.rows(f"{query} LIMIT ? OFFSET ?", most, skip))
        entries = [entry_of(head, roster, self.rules, self.damage.get(head.id, "")) for head in heads]
        # These are asked for in order to be resumed.
        return [entry for entry in entries if entry.game and entry.names] if unfinished else entries

    def entry(self, game_id: int) -> Entry:
        return entry_of(self.stored(game_id).head, self.roster(), self.rules, self.damage.get(game_id, ""))

    def count(self) -> int:
        [(games,)] = self.database.rows(f"SELECT (SELECT count(*) FROM games) - count(*) FROM {DELETED}")
        return int(games)

    def recent_players(self, most: int) -> list[str]:
        return self._names(f"SELECT player FROM seats ORDER BY game_id DESC, seat LIMIT {RECENT_SEATS}")[
            :most
        ]

    def players(self) -> list[str]:
        """Everybody who has finished a game, the most recent first, and those of one game in its order."""
        return self._names(
            """SELECT player FROM (SELECT player, max(game_id) AS last FROM seats WHERE over GROUP BY player)
            JOIN seats USING (player) WHERE game_id = last ORDER BY last DESC, seat"""
        )

    def games_of(self, name: str) -> list[int]:
        query = f"SELECT DISTINCT game_id FROM seats WHERE player {ANY_OF} ORDER BY 1"
        return [game_id for (game_id,) in self.database.rows(query, self._ids(name))]

    def record_of(self, name: str) -> list[PlayerRecord]:
        rows = self.database.rows(
            f"""SELECT game, count(*), sum(won), max(best), sum(prizes) FROM seats
            WHERE player {ANY_OF} AND over GROUP BY game ORDER BY game""",
            self._ids(name),
        )
        return [PlayerRecord(*row) for row in rows if row[0] in self.rules]

    def recall(self, key: str, default: Any = None) -> Any:
        rows = self.database.rows("SELECT value FROM memory WHERE key = ?", key)
        return remembered(key, rows[0][0], default) if rows else default

    def remember(self, key: str, value: object) -> None:
        with self.database.transaction() as database:
            tables.write_memory(database, {key: as_json(value)})

    def _names(self, query: str) -> list[str]:
        roster, rows = self.roster(), self.database.rows(query)
        return list(dict.fromkeys(roster.name(player) for (player,) in rows if player in roster.by_id))

    def _ids(self, name: str) -> str:
        player = self.roster().named(name)
        return as_json(player.ids if player else ())

    @contextmanager
    def _changing(self, game_id: int, *, ending: bool = False) -> Iterator[tuple[sqlite3.Connection, Head]]:
        with self.database.transaction() as database:
            head = tables.read_head(database, game_id)
            # A change would seal the damage in, and throw away the edits that lie beyond it.
            if game_id in self.damage or head is None or not head.is_whole:
                raise DamagedGame({game_id: self.damage.setdefault(game_id, DOUBTFUL)})
            yield database, head.updated(revision=tables.next_revision(database))
        (self.settle if ending else self._keep_ledger)()

    def _keep_ledger(self) -> None:
        # The change itself is safe, and a ledger that lags only notices less.
        with suppress(OSError, StoreError):
            if self.path and (ledger := self.ledger()).games:
                write_ledger(self.path, ledger)


def _size(path: Path | None) -> int:
    try:
        return path.stat().st_size if path else 0
    except OSError:
        return 0
