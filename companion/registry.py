"""Lets any layer look up its own part of a game by name, with no import of the layers above it."""

from collections import UserDict
from collections.abc import Callable
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, TypeVar

T = TypeVar("T")


class ByGame(UserDict[str, T]):
    """One `part` of each `companion.games.Game`. The games are loaded when it is first used."""

    def __init__(self, part: Callable[[Any], T]) -> None:
        self._part = part

    @cached_property
    def data(self) -> dict[str, T]:  # type: ignore[override]
        return {game.rules.name: self._part(game) for game in resolve_name("companion.games:GAMES")}
