"""The least that a game can be: any cards will do, and it is played by touch alone."""

from companion.demo.players import Players
from companion.packs.description import Description
from companion.play.game import Game
from companion.printing.leaflet import Leaflet, Section
from tests.companion.games.snap.referee import SnapReferee
from tests.companion.games.snap.rules import RULES, WINNING


def _screens():
    from tests.companion.games.snap.screens import SCREENS

    return SCREENS


CARDS = Description("snap", (), landscape=False, names={})
LEAFLET = Leaflet("Snap", "Be the quickest.", (), 1, ((Section("Winning", (WINNING,)),), ()))
SNAP = Game(RULES, CARDS, SnapReferee, LEAFLET, Players, _screens)
