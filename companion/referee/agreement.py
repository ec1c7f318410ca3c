"""What the good readings of a log agree on, and where they part."""

from collections.abc import Hashable, Sequence
from typing import Generic

from companion.referee.evidence import Evidence
from companion.referee.search import MARGIN, Explanation, M, Reading, bare
from companion.rules.game import S
from companion.rules.moves import Move


def moves_in_common(some: Sequence[Move], others: Sequence[Move]) -> int:
    """From the start, however they were entered."""
    pairs = enumerate(zip(some, others, strict=False))
    return next((place for place, (a, b) in pairs if bare(a) != bare(b)), min(len(some), len(others)))


class Agreement(Generic[S, M]):
    """`stored` are the record's moves since the log began. A good reading that keeps them leads."""

    def __init__(self, readings: Sequence[Reading[S, M]], stored: Sequence[Move]) -> None:
        good = [each for each in readings if each.cost <= readings[0].cost + MARGIN]
        paths = [each.path() for each in good]
        moves = [[move for each in path for move in each.step.moves] for path in paths]
        keeping = [place for place, made in enumerate(moves) if moves_in_common(made, stored) == len(stored)]
        places = keeping or range(len(good))
        self.contradicts = not keeping
        """No good reading has all the moves that are stored."""
        self.path = paths[places[0]]
        self._shared = min(moves_in_common(moves[places[0]], moves[place]) for place in places)
        self._verdicts: dict[int, dict[Hashable, Reading[S, M]]] = {}
        for path in paths:
            for each in path:
                self._verdicts.setdefault(each.evidence.id, {}).setdefault(each.step.verdict, each)

    def rivals(self, evidence: Evidence) -> list[Explanation[S, M]]:
        """What the good readings make of it, each verdict once, the likeliest first."""
        return [each.step for each in self._verdicts[evidence.id].values()]

    def is_contested(self, evidence: Evidence) -> bool:
        return len(self._verdicts[evidence.id]) > 1

    def settled(self, stop: int) -> list[Reading[S, M]]:
        """Of the first steps, those fit to store: up to the last card or press, then while all agree."""
        length = moves = 0
        for place, reading in enumerate(self.path[:stop], start=1):
            moves += len(reading.step.moves)
            if (
                reading.evidence.firm
                or moves <= self._shared
                or (length == place - 1 and not reading.step.moves)
            ):
                length = place
        return self.path[:length]
