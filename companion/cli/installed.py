"""The games that Companion plays, in the order that it offers them."""

from companion.games.cinderella.game import CINDERELLA
from companion.games.families.game import FAMILIES
from companion.games.misfitz.game import MISFITZ
from companion.play.game import Games

GAMES = Games(CINDERELLA, MISFITZ, FAMILIES)
