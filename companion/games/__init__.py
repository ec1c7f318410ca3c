"""The games. To add one, write its `Game` and list it here."""

from companion.games.cinderella import CINDERELLA
from companion.games.families import FAMILIES
from companion.games.game import Game
from companion.games.misfitz import MISFITZ

__all__ = ["GAMES", "Game"]

GAMES = CINDERELLA, MISFITZ, FAMILIES
