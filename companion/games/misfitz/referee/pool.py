"""Compares the counters in the pool with the number that the rules give."""

from companion.referee.questions import Act, Choice, Question
from vision.facts import Count

TIME_TO_PAY_S = 10.0
"""Since the ledger or the pool last changed. A refill has a whole table of children counting out five."""


class PoolCheck:
    def __init__(self) -> None:
        self._due = 0
        self._seen: int | None = None
        self._changed_at = self._now = 0.0
        self._excused: int | None = None
        """A difference that the players have been told of, and have waved away."""

    def compare(self, due: int, count: Count | None, now: float) -> None:
        seen = count.count if count and count.sure else None
        if (due, seen) != (self._due, self._seen):
            self._due, self._seen, self._changed_at = due, seen, now
        self._now = now
        if seen == due:
            self._excused = None

    @property
    def agrees(self) -> bool | None:
        """None when the pool cannot be counted, or players may still be paying."""
        if self._seen == self._due:
            return True
        return False if self._seen is not None and self._now - self._changed_at >= TIME_TO_PAY_S else None

    @property
    def notice(self) -> Question | None:
        if self._seen is None or self.agrees is not False or self._seen - self._due == self._excused:
            return None
        text = f"The pool should hold {self._due}; I see {self._seen}"
        return Question(text, (Choice("Never mind", does=Act.DISMISS),))

    def excuse(self) -> None:
        self._excused = None if self._seen is None else self._seen - self._due
