"""Plays a film as a slower computer would see it, with one core for tracking and one for reading."""

import time
from concurrent.futures import Executor, Future
from dataclasses import replace


class SlowClock(Executor):
    """Give it to a watcher as its reader. Work is done at once, and its result held back until it is due."""

    def __init__(self, times_slower, cpu_time=time.thread_time):
        self._times_slower, self._cpu_time = times_slower, cpu_time
        self._tracked_until = self._read_until = self._now = self._reading = 0.0
        self._pending = []
        self.frames = self.dropped = 0

    def submit(self, work):
        started, future = self._cpu_time(), Future()
        result = work()
        spent = self._cpu_time() - started
        self._reading += spent
        self._read_until = max(self._read_until, self._now) + spent * self._times_slower
        self._pending.append((self._read_until, future, result))
        return future

    def play(self, see, frames):
        """Each view, with the time at which it would have been ready."""
        for frame in frames:
            self.frames += 1
            if frame.at < self._tracked_until:
                self.dropped += 1
                continue
            while self._pending and self._pending[0][0] <= frame.at:
                _, future, result = self._pending.pop(0)
                future.set_result(result)
            self._now, self._reading, started = frame.at, 0.0, self._cpu_time()
            view = see(frame)
            self._tracked_until = frame.at + (self._cpu_time() - started - self._reading) * self._times_slower
            if view:
                yield replace(view, at=self._tracked_until)
