"""The games that have a pack."""

from companion.packs.cinderella import CINDERELLA
from companion.packs.description import Description
from companion.packs.misfitz import MISFITZ

DESCRIPTIONS: dict[str, Description] = {each.game: each for each in (CINDERELLA, MISFITZ)}
