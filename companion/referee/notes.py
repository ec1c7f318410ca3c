"""What a referee stores with the game, so that a restart forgets no doubt, no answer and no press."""

import functools
import operator
import zlib
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.data.match import AnyMatch
from companion.data.store import Store
from companion.referee import notes_format_1
from companion.referee.evidence import SHARED_KINDS, Entered, Evidence
from companion.referee.explainer import AnyExplainer
from companion.referee.guesses import bare
from companion.referee.marks import Mark, PlayerMarks
from companion.rules.moves import Move

FORMAT = 2
RECENT_GAMES = 4


class Notes:
    """Notes of a newer format are left as they are, and a part that cannot be read counts as absent."""

    def __init__(self, match: AnyMatch, explainer: AnyExplainer) -> None:
        self._match, notes = match, match.notes
        version = notes.get("format", FORMAT)
        self._ours = version in (1, FORMAT)
        notes = notes if self._ours else {}
        self.marks: list[Mark] = _or_nothing(lambda: _marks(notes))
        self.log: list[Evidence] = _or_nothing(lambda: read_log(notes.get("log", []), explainer))
        self.follows_record = notes.get("record") == _digest(match.playthrough.moves) and bool(self.log)
        """The record has not been changed since the log was stored."""
        self.waiting: list[Evidence] = []
        """Format 1 kept no log, but only the evidence that was not yet in the record."""
        self._seen: object = None
        self._written: object = None
        if version == 1:
            self.waiting = _or_nothing(
                lambda: read_log(notes_format_1.waiting(notes, match, explainer), explainer)
            )

    def keep(self, log: tuple[Evidence, ...], marks: PlayerMarks, moves_wait: bool, asked: str) -> None:
        """Signs are not worth a write until they lead to a move, or to a question, whose topic is `asked`.

        Nor is a game by touch, which the record tells in full.
        """
        playthrough = self._match.playthrough
        seen = log, playthrough.moves, asked
        if not self._ours or (seen == self._seen and not marks.changed):
            return
        firm = [each for each in log if each.firm], playthrough.moves, asked
        if marks.changed or firm != self._written:
            kept = log if moves_wait or any(each.sight for each in log) else ()
            notes = {
                "format": FORMAT,
                "record": _digest(playthrough.moves),
                "log": kept,
                "marks": marks.notes,
            }
            self._match.keep_notes(msgspec.to_builtins(notes) if kept or marks.notes else {})
        self._seen, self._written, marks.changed = seen, firm, False


def forget_old_logs(store: Store) -> None:
    """A finished game needs its log only for a problem report, and so only until the next game begins."""
    for entry in store.history(RECENT_GAMES):
        if entry.over and not entry.damage and store.load(entry.id).notes:
            store.keep_notes(entry.id, {})


def read_log(entries: object, explainer: AnyExplainer) -> list[Evidence]:
    """From the plain data of `log_lines`. Raises `msgspec.ValidationError`."""
    kinds: Any = list[explainer.kinds | SHARED_KINDS]  # type: ignore[name-defined]
    moves = functools.reduce(operator.or_, explainer.rules.moves)
    return [
        replace(each, move=msgspec.convert(each.move, moves)) if isinstance(each, Entered) else each
        for each in msgspec.convert(entries, kinds)
    ]


def log_lines(log: Sequence[object]) -> str:
    """For a problem report: a line with the format, and then a line of JSON for each entry."""
    return msgspec.json.Encoder().encode_lines([{"format": FORMAT}, *log]).decode()


def _marks(notes: dict[str, Any]) -> list[Mark]:
    # Format 1 also marked cards that a player had named, and those are not to be ignored.
    marks = msgspec.convert(notes.get("marks", []), list[dict[str, Any]])
    return msgspec.convert([each for each in marks if not each.get("means")], list[Mark])


def _or_nothing(read: Any) -> Any:
    try:
        return read()
    except msgspec.ValidationError:
        return []


def _digest(moves: Sequence[Move]) -> int:
    return zlib.crc32(msgspec.json.encode([bare(move) for move in moves]))
