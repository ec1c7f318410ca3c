"""The evidence that may still matter, in the order in which it happened."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from companion.referee.evidence import Evidence

E = TypeVar("E", bound=Evidence)


class Log:
    def __init__(self) -> None:
        self.entries: tuple[Evidence, ...] = ()
        self.stored: set[int] = set()
        """The ids of the evidence whose moves are in the record."""
        self._last_id = 0

    def of(self, kind: type[E]) -> list[E]:
        return [each for each in self.entries if isinstance(each, kind)]

    def waiting(self, kind: type[E]) -> list[E]:
        return [each for each in self.of(kind) if each.id not in self.stored]

    def after(self, evidence: Evidence) -> tuple[Evidence, ...]:
        return self.entries[self._place(evidence) + 1 :]

    def add(self, evidence: E, before: Evidence | None = None) -> E:
        """Put it in its place by time, or just before another."""
        self._last_id += 1
        evidence = replace(evidence, id=self._last_id)
        return self._insert(evidence, before)

    def amend(self, evidence: E, **fields: object) -> E:
        place = self._place(evidence)
        old = self.entries[place]
        assert isinstance(old, type(evidence))
        if (new := replace(old, **fields)) == old:
            return old
        self.entries = (*self.entries[:place], new, *self.entries[place + 1 :])
        return new

    def move(self, evidence: E, before: Evidence | None = None) -> E:
        """Put it back in its place by time, or just before another."""
        self.remove([evidence])
        return self._insert(evidence, before)

    def remove(self, unwanted: Iterable[Evidence]) -> None:
        if ids := {each.id for each in unwanted}:
            self.entries = tuple(each for each in self.entries if each.id not in ids)

    def _place(self, evidence: Evidence) -> int:
        return [each.id for each in self.entries].index(evidence.id)

    def _insert(self, evidence: E, before: Evidence | None) -> E:
        if before is None:
            place = sum(each.at <= evidence.at for each in self.entries)
        else:
            place, evidence = self._place(before), replace(evidence, at=before.at)
        self.entries = (*self.entries[:place], evidence, *self.entries[place:])
        return evidence
