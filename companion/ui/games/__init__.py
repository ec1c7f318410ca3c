"""Each game's own screens, and the table screen that they build on."""

from companion.ui.game_ui import GAME_UIS as GAMES
from companion.ui.game_ui import GameUi as Looks
from companion.ui.games.cinderella import CINDERELLA
from companion.ui.games.misfitz import MISFITZ

__all__ = ["CINDERELLA", "GAMES", "MISFITZ", "Looks"]  # Released names.
