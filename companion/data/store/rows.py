"""A game as the database holds it.

SQLite has no checksums, so each row carries its own, in a column called `seal`.
"""

import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from companion.rules.playthrough import AnyPlaythrough

NO_NOTES = "{}"


class SeatRow(NamedTuple):
    seat: int
    name: str
    """The player's id, as `player` is. Until format 3 they held the name, as typed and in lower case."""
    player: str
    game: str
    over: int
    score: int
    won: int
    best: int
    prizes: int


class _Seating(msgspec.Struct):
    players: tuple[str, ...]


class Head(NamedTuple):
    """A row of `games`, without the referee's notes. Unless it `is_whole`, any field may hold anything."""

    id: int
    game: str
    started: str
    header: str
    """As in a record, but with ids for the players."""
    manner: str
    done: int = 0
    over: int = 0
    uid: str = ""
    """The same on every machine that the game is restored to, unlike `id`."""
    revision: int = 0
    """Counts the changes to the whole store, up to this game's last. 0 if it is as format 1 left it."""
    length: int = 0
    """The moves that are in force."""
    tip: int = 0
    """The seal of the last edit."""
    dropped: str = ""
    """The marks of edits that were undone and replaced: they tell an older copy from one played on."""
    outcome: str = "[]"
    """The game's rows of `seats`."""
    fault: str = ""
    """What a recovery could not bring back."""
    had: int = 0
    """Its length before that."""
    seal: int = 0
    changed: int = 0
    """The stamp of its last move, Undo or Redo."""
    seated: int = 0
    """The stamp of the last change to who sits where. 0 while `header` holds names, as it did in format 2."""

    @property
    def is_whole(self) -> bool:
        return self.seal == self._due_seal

    @property
    def _due_seal(self) -> int:
        # Rows of format 2 end at their seal, and stay whole when they gain the last two columns.
        return seal_of([*self[:-3], *filter(None, self[-2:])])

    @property
    def is_tombstone(self) -> bool:
        return self.game == "" and self.is_whole

    @property
    def players(self) -> tuple[str, ...]:
        try:
            return msgspec.json.decode(str(self.header), type=_Seating).players
        except (msgspec.MsgspecError, UnicodeError):
            return ()

    @property
    def seats(self) -> list[SeatRow]:
        try:
            return msgspec.json.decode(str(self.outcome), type=list[SeatRow])
        except (msgspec.MsgspecError, UnicodeError):
            return []

    @property
    def first_seal(self) -> int:
        """What the first edit is chained to."""
        return seal_of([self.uid])

    @property
    def dropped_marks(self) -> set[str]:
        return set(str(self.dropped).split())

    def updated(self, **fields: Any) -> "Head":
        """A copy with these fields changed, and its checksum made again."""
        changed = self._replace(**fields)
        return changed._replace(seal=changed._due_seal)

    def seating(self, players: Sequence[str], stamp: int) -> "Head":
        """With these ids at its seats."""
        header = json.dumps(json.loads(self.header) | {"players": players}, ensure_ascii=False)
        seats = [seat._replace(name=who, player=who) for seat, who in zip(self.seats, players, strict=True)]
        return self.updated(header=header, outcome=as_json(seats), seated=stamp)

    def at(self, playthrough: AnyPlaythrough, done: int) -> "Head":
        """With the scores of `playthrough`, which is what its first `done` edits give."""
        state, name = playthrough.state, playthrough.rules.name
        # A game that was ended before anybody scored is on nobody's record.
        counts = int(state.over and any(state.scores))
        seats = [
            SeatRow(seat, who, who, name, counts, score, int(seat in state.winners), feats.best, feats.prizes)
            for seat, (who, score, feats) in enumerate(
                zip(self.players, state.scores, playthrough.rules.feats(state), strict=True)
            )
        ]
        return self.updated(
            done=done, over=int(state.over), length=len(playthrough.moves), outcome=as_json(seats)
        )


class EditRow(NamedTuple):
    """A row of `edits`: one step for Undo."""

    number: int
    start: int
    moves: str
    alias: str | None = None
    """Its seal in format 2, if the upgrade had to seal it afresh. Until then, the names after a rename."""
    seal: int = 0
    """Covers the seal before it too, and so the whole game up to here."""

    @property
    def is_rename(self) -> bool:
        return str(self.alias).startswith("[")

    @property
    def mark(self) -> str:
        """What every copy of the game knows this edit by."""
        return str(self.seal if self.is_rename else self.alias or self.seal)

    def after(self, seal: int) -> "EditRow":
        return self._replace(seal=seal_of(self[:-1], seal))

    def follows(self, seal: int) -> bool:
        return self.seal == seal_of(self[:-1], seal)


@dataclass(frozen=True, slots=True)
class StoredGame:
    """One game's rows, as they are in the database."""

    head: Head
    edits: tuple[EditRow, ...]
    notes: str = NO_NOTES

    @classmethod
    def tombstone(cls, head: Head, marks: Iterable[str]) -> "StoredGame":
        """All that is left of a deleted game. It deletes any copy whose `chain` has one of these marks."""
        blank = Head(head.id, "", "", "", "", over=1, uid=head.uid, revision=head.revision)
        return cls(blank.updated(tip=blank.first_seal, dropped=" ".join(sorted(marks))), ())

    @property
    def chain(self) -> list[str]:
        """The mark of its beginning, and then of each edit."""
        return [str(self.head.first_seal), *(edit.mark for edit in self.edits)]

    @property
    def past(self) -> set[str]:
        """The marks of all that it has been through."""
        return {*self.chain, *self.head.dropped_marks}

    @property
    def sealed_edits(self) -> tuple[EditRow, ...]:
        """Those before the first that is damaged or missing."""
        seal = self.head.first_seal
        for number, edit in enumerate(self.edits):
            if edit.number != number or not edit.follows(seal):
                return self.edits[:number]
            seal = edit.seal
        return self.edits

    @property
    def is_whole(self) -> bool:
        head = self.head
        return (
            head.is_whole
            and tip_of(head, self.sealed_edits) == head.tip
            and 0 <= head.done <= len(self.edits)
        )


HEAD = ", ".join(Head._fields)
EDIT = ", ".join(EditRow._fields)


def tip_of(head: Head, edits: tuple[EditRow, ...]) -> int:
    return edits[-1].seal if edits else head.first_seal


def seal_of(values: Iterable[object], earlier: int = 0) -> int:
    return zlib.crc32("\x1f".join(map(str, values)).encode(), earlier)


def sealed_notes(notes: object, seal: object) -> str:
    """A game goes on well enough without its notes, so damaged ones are dropped."""
    return str(notes) if seal == seal_of([notes]) else NO_NOTES


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
