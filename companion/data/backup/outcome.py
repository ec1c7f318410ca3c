"""What people are told after a backup or a restore."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from companion.data.store.database import cause_of
from companion.errors import CompanionError


@dataclass(slots=True)
class Outcome:
    done: list[str] = field(default_factory=list)
    """A sentence for each kind of thing that was done."""
    problems: list[str] = field(default_factory=list)
    """A sentence for each thing that could not be copied whole."""
    set_up: list[str] = field(default_factory=list)
    """Which of SETTINGS and TABLE were written."""
    namesakes: dict[str, str] = field(default_factory=dict)
    """Pairs of players who may be one person: they were given the same name on different Companions."""

    @property
    def lines(self) -> list[str]:
        return [*self.done, *self.problems]


@contextmanager
def explaining(place: Path, what: str) -> Iterator[None]:
    try:
        if not place.is_dir():
            raise CompanionError(f"{place} is not a folder.")
        yield
    except (OSError, sqlite3.Error) as error:
        raise CompanionError(f"{what} was not finished: {cause_of(error)} ({place}).") from error
