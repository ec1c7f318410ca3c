"""The games, as pure functions over immutable states."""

from typing import Any

from companion.registry import ByGame
from companion.rules.cinderella import CINDERELLA
from companion.rules.families import FAMILIES
from companion.rules.game import Rules
from companion.rules.misfitz import MISFITZ

__all__ = ["CINDERELLA", "FAMILIES", "MISFITZ", "RULES", "Rules"]

RULES: ByGame[Rules[Any]] = ByGame(lambda game: game.rules)
