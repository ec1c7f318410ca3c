"""Each game's own screens."""

from typing import Any

from companion.ui.games.cinderella import CINDERELLA
from companion.ui.games.looks import Looks
from companion.ui.games.misfitz import MISFITZ

GAMES: dict[str, Looks[Any]] = {"cinderella": CINDERELLA, "misfitz": MISFITZ}
