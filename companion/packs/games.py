"""Each game's cards."""

from companion.packs.description import Description
from companion.registry import ByGame

DESCRIPTIONS: ByGame[Description] = ByGame(lambda game: game.cards)
