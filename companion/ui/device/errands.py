"""Slow work that the player waits for."""

from collections.abc import Callable
from typing import TypeVar

from kivy.properties import StringProperty

from companion.ui.kit import Dialog, load_layout
from companion.ui.shell import Shell

T = TypeVar("T")


class Waiting(Dialog):
    text = StringProperty()


def run_errand(shell: Shell, text: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
    """Cover the screen until the work ends, so that nothing else reaches for the stick meanwhile."""
    waiting = Waiting(text=text)
    shell.pop_up(waiting)

    def attempt() -> T | Exception:
        try:
            return work()
        except Exception as error:
            return error

    def finish(outcome: T | Exception) -> None:
        waiting.close()
        if isinstance(outcome, Exception):
            raise outcome
        then(outcome)

    shell.in_background(attempt, finish)


load_layout(__file__)
