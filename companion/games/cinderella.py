"""Cinderella's parts."""

from typing import TYPE_CHECKING

from companion.games.game import Game
from companion.packs.cinderella import CINDERELLA as CARDS
from companion.rules.cinderella import CINDERELLA as RULES
from companion.rules.cinderella.model import State

if TYPE_CHECKING:
    from companion.demo.players.script import Players
    from companion.printing.leaflets.leaflet import Leaflet
    from companion.referee.referee import Referee
    from companion.ui.game_ui import GameUi


def _referee() -> "type[Referee[State]]":
    from companion.referee.cinderella import CinderellaReferee

    return CinderellaReferee


def _ui() -> "GameUi[State]":
    from companion.ui.games.cinderella import CINDERELLA

    return CINDERELLA


def _leaflet() -> "Leaflet":
    from companion.printing.leaflets.cinderella import CINDERELLA

    return CINDERELLA


def _players() -> "type[Players]":
    from companion.demo.players.cinderella import CinderellaPlayers

    return CinderellaPlayers


CINDERELLA = Game(RULES, CARDS, _referee, _ui, _leaflet, _players)
