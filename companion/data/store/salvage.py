"""Puts games together from every row that can be found in some copies of one store."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, count, groupby
from pathlib import Path
from typing import Any

from msgspec import msgpack

from companion.data.record import header_line
from companion.data.store import tables, upgrading
from companion.data.store.database import scratch
from companion.data.store.entries import Saved
from companion.data.store.games import Store
from companion.data.store.ledger import Ledger
from companion.data.store.raw_rows import raw_rows
from companion.data.store.reading import DOUBTFUL, cut_short, day_of, named, read_saved
from companion.data.store.roster import UNKNOWN, Player, Roster
from companion.data.store.rows import NO_NOTES, EditRow, Head, StoredGame, as_json, sealed_notes, tip_of
from companion.rules.playthrough import Rulebooks

MOST_GAMES = 1_000_000
"""A larger id is junk."""
LOST = "is lost: none of it can be read."
UNCOUNTED = "There was no count of the games to check against, so a loss that left no trace cannot be named."
HEADS, EDIT, OLD_HEAD, OLD_EDIT, SEAT, PLAYER = (18, 20), 6, 8, 5, 10, 3
"""Rows are told apart by their number of columns. The old ones are those of format 1."""

Row = tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Salvaged:
    store: Store
    """It has no file, and holds only sealed and readable games. One that has lost something has a `fault`."""
    losses: dict[int, str]
    """A sentence for each game that is not all there, by id. One that is about no single game is at 0."""

    def close(self) -> None:
        self.store.close()


def salvage(files: Iterable[Path], ledger: Ledger | None, rules: Rulebooks) -> Salvaged:
    """Give the newest file first. Raises OSError and sqlite3.Error."""
    store, short = Store(rules), dict[int, str]()
    losses = {
        game_id: f"Game {game_id} {LOST}" for game_id in range(1, (ledger.last_id if ledger else 0) + 1)
    }
    with closing(scratch()) as rows, store.database.transaction() as database:
        search = _Search(rows, files, ledger)
        roster, spare_ids = Roster(search.players), count(search.last_id + 1)
        tables.write_memory(database, search.memory)
        for game_id, found in search.games():
            # With one row alone, it may be the id that is damaged.
            if found.mentions > 1:
                losses[game_id] = f"Game {game_id} {LOST}"
            # Files from before and after a loss may have given one number to two games.
            for heads, number in zip(
                found.newest_heads(search.uids), chain([game_id], spare_ids), strict=False
            ):
                if heads[0].is_tombstone:
                    game = StoredGame(heads[0], ())
                elif chosen := _best([found.game(each) for each in heads], rules):
                    game, short[number] = _mended(*chosen, heads[0], roster)
                else:
                    losses[number] = f"{named(heads[0], roster, rules)} {LOST}"
                    continue
                head = game.head.updated(id=number, revision=game.head.revision + 1)
                tables.write_game(database, replace(game, head=head))
                losses.pop(number, None)
        upgrading.give_players_ids(database)
        # Any name that is found, now or in a later restore, has a higher stamp than this.
        nameless = [Player((each,), {"name": (-1, UNKNOWN)}) for each in tables.seated_ids(database)]
        tables.write_players(database, roster.players + nameless, prune=True)
        for game_id, loss in short.items():
            if loss and (mended := tables.read_head(database, game_id)) and not mended.is_tombstone:
                losses[game_id] = f"{named(mended, tables.read_roster(database), rules)}: {loss}"
    return Salvaged(store, dict(sorted((losses if ledger else losses | {0: UNCOUNTED}).items())))


class _Search:
    """Sorts the rows of all the files by game, in a database, so that only one game is ever in memory."""

    def __init__(self, rows: sqlite3.Connection, files: Iterable[Path], ledger: Ledger | None) -> None:
        self._rows = rows
        self._ledger_heads = ledger.heads if ledger else []
        self.players = list(ledger.players) if ledger else []
        self.memory: dict[str, str] = {}
        self.uids = {head.uid for head in self._ledger_heads}
        """Of the games that have a whole head."""
        rows.execute(
            "CREATE TABLE found (game, file, row, place, PRIMARY KEY (game, file, row)) WITHOUT ROWID"
        )
        rows.execute("BEGIN")
        found = (each for file, path in enumerate(files, start=1) for each in self._rows_of_games(file, path))
        ledgered = ((head.id, 0, ()) for head in self._ledger_heads)
        rows.executemany(
            "INSERT OR IGNORE INTO found VALUES (?, ?, ?, ?)",
            (
                (game, file, msgpack.encode(row), place)
                for place, (game, file, row) in enumerate(chain(found, ledgered))
            ),
        )
        [(last_found,)] = rows.execute("SELECT coalesce(max(game), 0) FROM found")
        self.last_id = max(last_found, ledger.last_id if ledger else 0)

    def games(self) -> Iterator[tuple[int, "_Found"]]:
        rows = self._rows.execute("SELECT game, place, file, row FROM found ORDER BY game")
        for game_id, its in groupby(rows, key=lambda row: row[0]):
            found = _Found(game_id, [(file, tuple(msgpack.decode(row))) for _, _, file, row in sorted(its)])
            for head in self._ledger_heads:
                if head.id == game_id:
                    found.heads.setdefault(head, NO_NOTES)
            yield game_id, found

    def _rows_of_games(self, file: int, path: Path) -> Iterator[tuple[int, int, Row]]:
        """Each with its game's id, and its file's number if it has no seal to say what it goes with."""
        for rowid, values in raw_rows(path):
            game_id, size = rowid, len(values)
            if rowid is not None and size == PLAYER:
                self.players += filter(None, [tables.sealed_player(*values[1:])])
            elif rowid is not None and size in HEADS and (head := _head(rowid, values)).is_whole:
                self.uids.add(head.uid)
            elif rowid is None:
                match values:
                    case (str(key), str(value)):
                        self.memory.setdefault(key, value)
                    case (int(), int(), *_):
                        game_id = values[0]
            sizes = (EDIT, OLD_EDIT, SEAT) if rowid is None else (*HEADS, OLD_HEAD)
            if game_id and 0 < game_id < MOST_GAMES and size in sizes:
                yield game_id, 0 if size in (*HEADS, EDIT) else file, values


def _head(game_id: int, values: Row) -> Head:
    """The notes and their seal lie among its columns."""
    return Head(game_id, *values[1:5], *values[6:17], *values[18:])


class _Found:
    """The rows of one game."""

    def __init__(self, game_id: int, rows: list[tuple[int, Row]]) -> None:
        self.heads: dict[Head, str] = {}
        """With their notes, in the order found."""
        self.edits: dict[Any, dict[EditRow, None]] = defaultdict(dict)
        old_heads: dict[int, Row] = {}
        parts: dict[tuple[int, int], dict[int, Row]] = defaultdict(dict)
        for file, values in rows:
            if len(values) in HEADS:
                self.heads.setdefault(_head(game_id, values), sealed_notes(values[5], values[17]))
            elif len(values) == EDIT:
                self.edits[values[1]][EditRow(*values[1:])] = None
            elif len(values) == OLD_HEAD:
                old_heads.setdefault(file, (game_id, *values[1:]))
            elif values:
                parts[file, len(values)].setdefault(values[1], values[1:])
        self.mentions = max(map(len, parts.values()), default=0)
        for file, row in old_heads.items():
            edits, seats = (
                [part for _, part in sorted(parts[file, size].items())] for size in (OLD_EDIT, SEAT)
            )
            old = upgrading.sealed_game(row, edits, seats)
            self.heads.setdefault(old.head, old.notes)
            for edit in old.edits:
                self.edits[edit.number][edit] = None

    def newest_heads(self, whole_uids: set[str]) -> list[list[Head]]:
        """For each uid. Only format 1, which counted no revisions, and its upgrade leave several."""
        versions: dict[str, list[Head]] = defaultdict(list)
        for head in self.heads:
            if head.is_whole:
                versions[head.uid].append(head)
        newest = []
        for heads in versions.values():
            last = max(head.revision for head in heads)
            newest.append([head for head in heads if head.revision == last])
        # A damaged head is better than none, unless it is another game's with a damaged id.
        doubtful = [head for head in self.heads if head.uid not in whole_uids]
        return newest or [doubtful] * bool(doubtful)

    def game(self, head: Head) -> StoredGame:
        """Follow the chain of seals as far as it goes, and never into edits that were taken back."""
        dropped = head.dropped_marks
        links: dict[tuple[int, int], tuple[int, EditRow]] = {}
        ends, reached = [head.first_seal], None
        for number in count():
            if head.tip in ends:
                ends, reached = [head.tip], number
            rows = [row for row in self.edits.get(number, ()) if row.mark not in dropped]
            following = {
                (number, row.seal): (seal, row) for seal in ends for row in rows if row.follows(seal)
            }
            if not following:
                break
            links |= following
            ends = [seal for _, seal in following]
        edits, seal = [], ends[0]
        for earlier in reversed(range(number)):
            seal, row = links[earlier, seal]
            edits.append(row)
        game = StoredGame(head, tuple(reversed(edits)), self.heads[head])
        if reached is not None and reached < number and head.is_whole:
            # The edits outlived the newer head that went with them.
            return StoredGame(head.updated(done=number, tip=ends[0], revision=head.revision + 1), game.edits)
        return game


def _best(games: list[StoredGame], rules: Rulebooks) -> tuple[StoredGame, Saved] | None:
    """The first if it is whole; else the one of which most can be read."""
    readable = []
    for game in games:
        if saved := read_saved(game, rules):
            readable.append((game, saved))
            if game is games[0] and not saved.damage:
                break
    return max(readable, key=lambda each: (len(each[1].edits), not each[1].damage), default=None)


def _mended(game: StoredGame, saved: Saved, newest: Head, roster: Roster) -> tuple[StoredGame, str]:
    """The game as it was read, and what it has lost against the newest head that was found."""
    head, edits, length = game.head, game.edits[: len(saved.edits)], len(saved.playthrough.moves)
    if not head.is_whole:
        # Nothing of such a head is kept that has not been read and made sense.
        started = head.started if day_of(head.started) else "1970-01-01T00:00:00"
        head = Head(head.id, saved.header.game, started, header_line(saved.header), "", uid=str(head.uid))
    loss = saved.damage or (DOUBTFUL if roster.lacking(head.players) else "")
    if not loss and newest.is_whole and len(edits) < newest.done:
        loss = cut_short(length, newest.length)
    hidden = upgrading.HIDDEN in str(game.head.manner)
    head = head.updated(
        manner=upgrading.HIDDEN if hidden else as_json(saved.play_mode), tip=tip_of(head, edits)
    )
    if loss == DOUBTFUL or (loss and (saved.done, length) != (newest.done, newest.length)):
        head = head.updated(fault=loss, had=max(head.had, newest.length if newest.is_whole else 0))
    return replace(
        game, head=head.at(saved.playthrough, saved.done), edits=edits, notes=as_json(saved.notes)
    ), loss
