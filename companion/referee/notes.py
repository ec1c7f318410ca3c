"""What a referee stores with the game, so that a restart forgets no question and no press."""

from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from companion.match import AnyMatch
from companion.referee.evidence import Evidence

FORMAT = 1
LONG_AGO_S = 60.0

T = TypeVar("T")


class Notes:
    """Notes of another format are left as they are, and a part that cannot be read counts as absent."""

    def __init__(self, match: AnyMatch) -> None:
        self._match = match
        self._ours = match.notes.get("format", FORMAT) == FORMAT

    def read(self, key: str, kind: Any, default: T) -> T:
        if not self._ours or key not in self._match.notes:
            return default
        try:
            value: T = msgspec.convert(self._match.notes[key], kind)
        except msgspec.ValidationError:
            return default
        return value

    def evidence(self, kinds: Any) -> list[Evidence]:
        """What was waiting, dated before anything that can be seen from now on."""
        waiting: list[Evidence] = self.read("evidence", list[kinds], [])
        return [replace(each, at=each.at - waiting[-1].at - LONG_AGO_S) for each in waiting]

    def keep(self, parts: dict[str, object]) -> None:
        """Empty parts are left out, so that ordinary play writes nothing."""
        notes = {key: msgspec.to_builtins(part) for key, part in parts.items() if part}
        if self._ours and (notes or self._match.notes):
            self._match.keep_notes({"format": FORMAT, **notes})


def open_end(waiting: Sequence[Evidence], after: int, moves: int) -> dict[str, object]:
    """The evidence comes after so many of the record's moves. Signs alone are not worth a write."""
    firm = any(each.firm for each in waiting)
    return {"evidence": list(waiting), "place": (after, moves)} if firm else {}
