"""Each game's rules on one page, in our own words."""

from companion.printing.leaflets.cinderella import CINDERELLA
from companion.printing.leaflets.leaflet import Leaflet
from companion.printing.leaflets.misfitz import MISFITZ

LEAFLETS: dict[str, Leaflet] = {"cinderella": CINDERELLA, "misfitz": MISFITZ}
