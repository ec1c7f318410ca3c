"""The games, as pure functions over immutable states."""

from typing import Any

from companion.rules.cinderella import CINDERELLA
from companion.rules.game import Rules
from companion.rules.misfitz import MISFITZ

RULES: dict[str, Rules[Any]] = {CINDERELLA.name: CINDERELLA, MISFITZ.name: MISFITZ}
