"""How often things happen at a table. Each rate starts as measured, and then follows this table's count."""

from itertools import count

BITS = 16
"""A tally is one integer with this many bits for each count, so that a guess updates it by one addition."""

_fields = count()


class Rate:
    """`usual` counts for as much as `trust` trials. Add `trial` and `hit` to a tally as they happen."""

    __slots__ = "_shift", "hit", "trial", "trust", "usual"

    def __init__(self, usual: float, trust: float = 30) -> None:
        self.usual, self.trust, self._shift = usual, trust, 2 * BITS * next(_fields)
        self.trial, self.hit = 1 << self._shift, 1 << (self._shift + BITS)

    def after(self, tally: int) -> float:
        hits, trials = divmod((tally >> self._shift) % (1 << 2 * BITS), 1 << BITS)
        return (self.usual * self.trust + min(hits, trials)) / (self.trust + trials)


WRONG_ANSWER = 1 / 30
"""Answers that are mis-tapped, misremembered or miscounted."""
SLIPS_GO_TO = 3
"""A wrong count is one of about so many numbers, however many are offered."""
CERTAIN = 1e-9
"""How often a correction by hand is wrong, or an answer that has been given twice."""
PAUSE = Rate(0.05, trust=10)
"""Turns after which nothing happens for a few seconds, though the game goes on."""
LONG_PAUSE = Rate(0.1, trust=4)
"""Those pauses that go on to be long."""
BREAK = 0.1
"""Long pauses that go on to be a break."""
BOUNCE = 0.9
"""Presses within a quarter of a second of the last that are the same press."""
STRAY_PRESS = 0.001
"""Presses that meant nothing."""
