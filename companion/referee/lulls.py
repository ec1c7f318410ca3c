"""Notices that play has stopped."""

from companion.referee.evidence import Lull, Pause, Sight
from companion.referee.log import Log
from companion.referee.watched_table import WatchedTable

SECONDS = {Pause.SHORT: 4.0, Pause.LONG: 10.0, Pause.STOP: 60.0}
"""Longer than brisk players take over a turn; longer than most children take; and a break, or the end."""
READING_S = 3.0
"""The longest that a lull is put off while part of the table is being read."""


class Lulls:
    def __init__(self, table: WatchedTable, log: Log) -> None:
        self._table, self._log = table, log
        self._stirred_at = table.now
        self._due = list(Pause) if log.entries else []
        """Those that have yet to be logged. There are none before anybody has played."""

    def stir(self) -> None:
        """Somebody has played, drawn, paid or pressed."""
        self._stirred_at, self._due = self._table.now, list(Pause)

    @property
    def is_quiet(self) -> bool:
        return self._table.now - self._stirred_at >= SECONDS[Pause.SHORT]

    def look(self, sight: Sight) -> None:
        table = self._table
        if self._due and table.now - self._stirred_at >= SECONDS[self._due[0]] + READING_S * table.reading:
            self._log.add(Lull(self._due.pop(0), at=table.now, sight=sight))

    def finish(self, sight: Sight, pause: Pause) -> None:
        while self._due and self._due[0] <= pause:
            self._log.add(Lull(self._due.pop(0), at=self._table.step(), sight=sight))
