"""Each game's rules on one page, in our own words."""

from companion.printing.leaflets.cinderella import CINDERELLA
from companion.printing.leaflets.leaflet import Leaflet
from companion.printing.leaflets.misfitz import MISFITZ
from companion.registry import ByGame

__all__ = ["CINDERELLA", "LEAFLETS", "MISFITZ", "Leaflet"]

LEAFLETS: ByGame[Leaflet] = ByGame(lambda game: game.load_leaflet())
