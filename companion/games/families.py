"""The parts of Families."""

from typing import TYPE_CHECKING

from companion.games.game import Game
from companion.packs.families import FAMILIES as CARDS
from companion.rules.families import FAMILIES as RULES
from companion.rules.families.model import State

if TYPE_CHECKING:
    from companion.demo.players.script import Players
    from companion.printing.leaflets.leaflet import Leaflet
    from companion.referee.referee import Referee
    from companion.ui.game_ui import GameUi


def _referee() -> "type[Referee[State]]":
    from companion.referee.families import FamiliesReferee

    return FamiliesReferee


def _ui() -> "GameUi[State]":
    from companion.ui.games.families import FAMILIES

    return FAMILIES


def _leaflet() -> "Leaflet":
    from companion.printing.leaflets.families import FAMILIES

    return FAMILIES


def _players() -> "type[Players]":
    from companion.demo.players.families import FamiliesPlayers

    return FamiliesPlayers


FAMILIES = Game(RULES, CARDS, _referee, _ui, _leaflet, _players)
