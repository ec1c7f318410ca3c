"""Runs slow work away from the frames, and hands each result back between two of them."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    """A queue of slow jobs, whose results `collect` hands back. With no executor, each is done at once."""

    def __init__(self, executor: Executor | None) -> None:
        self._executor = executor
        self._jobs: deque[tuple[Future[Any], Callable[[Any], None]]] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def start(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """`work` must use nothing that the caller goes on changing. `then` runs on the caller's thread."""
        if self._executor:
            self._jobs.append((self._executor.submit(work), then))
        else:
            then(work())

    def collect(self) -> None:
        while self._jobs and self._jobs[0][0].done():
            future, then = self._jobs.popleft()
            then(future.result())

    def wait_for(self, work: Callable[[], T]) -> T:
        return self._executor.submit(work).result() if self._executor else work()
