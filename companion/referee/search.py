"""Finds the cheapest legal readings of a log of evidence. It knows no game, clock, store or wording."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.evidence import Evidence
from companion.rules.game import S
from companion.rules.moves import Move

MARGIN = 2.5
"""A reading that costs no more than this above the best is a good one: it is at least a twelfth as likely."""
HOPELESS = 9.0
"""One that costs this much more is dropped."""
BEAM = 16
"""The most readings that are kept."""
ALIKE = 3
"""The most that are kept with the same moves, so that they cannot crowd out readings with others."""
REACH = 3
"""The most places by which one piece of evidence may be out of order."""

M = TypeVar("M", bound=Hashable)


class Explanation(Struct, Generic[S, M], frozen=True):
    """One way to explain one piece of evidence."""

    state: S
    memo: M
    """What the explanation of later evidence needs to know, besides the state."""
    cost: float = 0.0
    moves: tuple[Move, ...] = ()
    verdict: Hashable = None
    """What this decides about the score. Where good readings differ in it, the players are asked."""
    doubt: Enum | None = None
    """Why they must be asked, even if no other reading comes near."""


@dataclass(frozen=True, slots=True)
class Explainer(Generic[S, M]):
    """All that a game tells the search."""

    explain: Callable[[S, M, Any], Iterable[Explanation[S, M]]]
    """Every way to explain a piece of evidence. There must be at least one."""
    swap_cost: Callable[[Evidence, Evidence], float]
    """For the second of two to have come first. Infinite if it cannot have."""


@dataclass(eq=False, slots=True)
class Reading(Generic[S, M]):
    """A step, and through `before` all the steps that led to it."""

    step: Explanation[S, M]
    evidence: Evidence
    before: "Reading[S, M] | None" = None
    cost: float = 0.0
    depth: int = 0
    digest: int = 0
    """The same for readings that have made the same moves."""

    def path(self) -> list["Reading[S, M]"]:
        steps, reading = [], self
        while reading.before:
            steps.append(reading)
            reading = reading.before
        return steps[::-1]

    def follows(self, other: "Reading[S, M]") -> bool:
        reading = self
        while reading.before and reading.depth > other.depth:
            reading = reading.before
        return reading is other


def bare(move: Move) -> Move:
    """A move with no word of how or when it was entered."""
    return replace(move, by=None, at=None, ms=None, inferred=False)


class ReadingSearch(Generic[S, M]):
    """It keeps the readings of each beginning of the log, so new evidence costs the same however late."""

    def __init__(self, explainer: Explainer[S, M], state: S, memo: M) -> None:
        self._explainer = explainer
        self._log: Sequence[Evidence] = ()
        self._beams: list[list[Reading[S, M]]] = [[Reading(Explanation(state, memo), Evidence())]]

    @property
    def root(self) -> Reading[S, M]:
        return self._beams[0][0]

    def readings(self, log: Sequence[Evidence]) -> list[Reading[S, M]]:
        """The cheapest first."""
        same = 0
        while same < min(len(log), len(self._log)) and log[same] is self._log[same]:
            same += 1
        while not self._beams[same]:
            same -= 1
        del self._beams[same + 1 :]
        self._log = log
        for length in range(same + 1, len(log) + 1):
            self._beams.append(self._read(length))
        return self._beams[-1]

    def start_from(self, reading: Reading[S, M]) -> None:
        """Take a reading of the log's beginning for certain, and forget that part of the log."""
        length = reading.depth - self.root.depth
        later = [[each for each in beam if each.follows(reading)] for beam in self._beams[length + 1 :]]
        self._beams, self._log, reading.before = [[reading], *later], self._log[length:], None

    def _read(self, length: int) -> list[Reading[S, M]]:
        found = self._extend(self._beams[length - 1], self._log[length - 1], math.inf)
        limit = found[0].cost + MARGIN
        for start, order, cost in self._other_orders(length):
            beam = [each for each in self._beams[start] if each.cost + cost <= limit]
            for place, evidence in enumerate(order):
                beam = self._extend(beam, evidence, limit, 0.0 if place else cost)
            found += beam
        return _best(found)

    def _other_orders(self, length: int) -> Iterator[tuple[int, list[Evidence], float]]:
        """The last few pieces, with the last of them first or the first of them last."""
        swap_cost = self._explainer.swap_cost
        for start in range(max(0, length - 1 - REACH), length - 1):
            first, *between, last = self._log[start:length]
            yield start, [last, first, *between], sum(swap_cost(each, last) for each in (first, *between))
            if between:
                yield start, [*between, last, first], sum(swap_cost(first, each) for each in (*between, last))

    def _extend(
        self, beam: Sequence[Reading[S, M]], evidence: Evidence, limit: float, extra: float = 0.0
    ) -> list[Reading[S, M]]:
        found = []
        for before in beam:
            for step in self._explainer.explain(before.step.state, before.step.memo, evidence):
                cost, digest = before.cost + extra + step.cost, before.digest
                if cost <= limit:
                    limit = min(limit, cost + HOPELESS)
                    for move in step.moves:
                        digest = hash((digest, type(move), bare(move)))
                    found.append(Reading(step, evidence, before, cost, before.depth + 1, digest))
        return _best(found)


def _best(readings: Iterable[Reading[S, M]]) -> list[Reading[S, M]]:
    """Of those that nothing later could tell apart, only the cheapest is kept."""
    kept: list[Reading[S, M]] = []
    memos: dict[int, set[M]] = {}
    for reading in sorted(readings, key=lambda reading: reading.cost):
        if len(kept) == BEAM or (kept and reading.cost > kept[0].cost + HOPELESS):
            break
        alike = memos.setdefault(reading.digest, set())
        if len(alike) < ALIKE and reading.step.memo not in alike:
            alike.add(reading.step.memo)
            kept.append(reading)
    return kept
