"""Puts games together from every row that can be found in some copies of one store."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from companion.record import header_line
from companion.store import format_1
from companion.store.entries import Saved
from companion.store.ledger import Ledger
from companion.store.raw_rows import raw_rows
from companion.store.reading import DOUBTFUL, cut_short, entry_of, named, read_saved
from companion.store.rows import NO_NOTES, EditRow, Head, StoredGame, as_json, sealed_notes, tip_of

MOST_GAMES = 1_000_000
"""A larger id is junk."""
UNCOUNTED = "There was no count of the games to check against, so a loss that left no trace cannot be named."


@dataclass(frozen=True, slots=True)
class Salvaged:
    games: list[StoredGame]
    """Sealed and readable, the last changed first. One that has lost something has a `fault`."""
    losses: dict[int, str]
    """A sentence for each game that is not all there, by id. One that is about no single game is at 0."""
    memory: dict[str, str]


def salvage(files: Iterable[Path], ledger: Ledger | None) -> Salvaged:
    """Give the newest file first. Raises OSError."""
    found = _Found()
    for path in files:
        found.search(path)
    for head in ledger.heads if ledger else ():
        found.heads.setdefault(head, NO_NOTES)
    known = range(1, (ledger.last_id if ledger else 0) + 1)
    # With one row alone, it may be the id that is damaged.
    ids = {*known, *(game_id for game_id, rows in found.mentions.items() if rows > 1)}
    losses = {game_id: f"Game {game_id} is lost: none of it can be read." for game_id in ids}
    games, notices = [], {} if ledger else {0: UNCOUNTED}
    for heads in found.newest_heads():
        head = heads[0]
        if not (chosen := _best([found.game(each) for each in heads])):
            losses[head.id] = f"{named(head)} is lost: none of it can be read."
            continue
        game, loss = _mended(*chosen, head)
        games.append(game)
        losses.pop(head.id, None)
        if loss:
            notices[head.id] = f"{named(game.head)}: {loss}"
    games.sort(key=lambda game: -game.head.revision)
    return Salvaged(games, dict(sorted((losses | notices).items())), found.memory)


class _Found:
    """Rows are told apart by their number of columns."""

    def __init__(self) -> None:
        self.heads: dict[Head, str] = {}
        """With their notes, in the order found."""
        self.edits: dict[tuple[Any, Any], dict[EditRow, None]] = defaultdict(dict)
        self.mentions: Counter[int] = Counter()
        self.memory: dict[str, str] = {}

    def search(self, path: Path) -> None:
        old_games: dict[int, tuple[Any, ...]] = {}
        old_parts: dict[tuple[Any, int], dict[int, tuple[Any, ...]]] = defaultdict(dict)
        for rowid, values in raw_rows(path):
            if rowid is not None and 0 < rowid < MOST_GAMES:
                if len(values) == len(Head._fields) + 2:
                    _, game, started, header, manner, notes, *rest, notes_seal = values
                    self.heads.setdefault(
                        Head(rowid, game, started, header, manner, *rest), sealed_notes(notes, notes_seal)
                    )
                elif len(values) == 8:
                    old_games.setdefault(rowid, (rowid, *values[1:]))
            elif rowid is None:
                match values:
                    case (int(game_id), int(number), _, _, _, _):
                        self.edits[game_id, number][EditRow(*values[1:])] = None
                    case (int(game_id), int(number), *_) if len(values) in (5, 10):
                        # An edit of format 1, or a seat of any.
                        old_parts[game_id, len(values)].setdefault(number, values[1:])
                    case (str(key), str(value)):
                        self.memory.setdefault(key, value)
        for (game_id, _), rows in old_parts.items():
            if 0 < game_id < MOST_GAMES:
                self.mentions[game_id] = max(self.mentions[game_id], len(rows))
        for game_id, row in old_games.items():
            edits, seats = (
                [part for _, part in sorted(old_parts[game_id, size].items())] for size in (5, 10)
            )
            old = format_1.sealed_game(row, edits, seats)
            self.heads.setdefault(old.head, old.notes)
            for edit in old.edits:
                self.edits[game_id, edit.number][edit] = None

    def newest_heads(self) -> list[list[Head]]:
        """For each game. Only format 1, which counted no revisions, leaves several to choose from."""
        versions: dict[tuple[int, str], list[Head]] = defaultdict(list)
        for head in self.heads:
            if head.is_whole:
                versions[head.id, head.uid].append(head)
        newest = []
        for heads in versions.values():
            last = max(head.revision for head in heads)
            newest.append([head for head in heads if head.revision == last])
        # A damaged head is better than none.
        ids, uids = {game_id for game_id, _ in versions}, {uid for _, uid in versions}
        doubtful: dict[int, list[Head]] = defaultdict(list)
        for head in self.heads:
            if head.id not in ids and head.uid not in uids:
                doubtful[head.id].append(head)
        return [*newest, *doubtful.values()]

    def game(self, head: Head) -> StoredGame:
        """Follow the chain of seals as far as it goes, and never into edits that were taken back."""
        dropped = head.dropped_seals
        links: dict[tuple[int, int], tuple[int, EditRow]] = {}
        ends, reached = [head.first_seal], None
        for number in count():
            if head.tip in ends:
                ends, reached = [head.tip], number
            rows = [row for row in self.edits.get((head.id, number), ()) if str(row.seal) not in dropped]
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
            return StoredGame(head.but(done=number, tip=ends[0], revision=head.revision + 1), game.edits)
        return game


def _best(games: list[StoredGame]) -> tuple[StoredGame, Saved] | None:
    """The first if it is whole; else the one of which most can be read."""
    readable = []
    for game in games:
        if saved := read_saved(game):
            readable.append((game, saved))
            if game is games[0] and not saved.damage:
                break
    return max(readable, key=lambda each: (len(each[1].edits), not each[1].damage), default=None)


def _mended(game: StoredGame, saved: Saved, newest: Head) -> tuple[StoredGame, str]:
    """The game as it was read, and what it has lost against the newest head that was found."""
    head, edits, length = game.head, game.edits[: len(saved.edits)], len(saved.course.moves)
    if not head.is_whole:
        # Nothing of such a head is kept that has not been read and made sense.
        started = entry_of(head).started or "1970-01-01T00:00:00"
        head = Head(head.id, saved.header.game, started, header_line(saved.header), "", uid=str(head.uid))
    loss = saved.damage
    if not loss and newest.is_whole and len(edits) < newest.done:
        loss = cut_short(length, newest.length)
    head = head.but(manner=as_json(saved.manner), tip=tip_of(head, edits))
    if loss == DOUBTFUL or (loss and (saved.done, length) != (newest.done, newest.length)):
        head = head.but(fault=loss, had=max(head.had, newest.length if newest.is_whole else 0))
    return replace(
        game, head=head.at(saved.course, saved.done), edits=edits, notes=as_json(saved.notes)
    ), loss
