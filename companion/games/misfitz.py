"""Misfitz's parts."""

from typing import TYPE_CHECKING

from companion.games.game import Game
from companion.packs.misfitz import MISFITZ as CARDS
from companion.rules.misfitz import MISFITZ as RULES
from companion.rules.misfitz.model import State

if TYPE_CHECKING:
    from companion.demo.players.script import Players
    from companion.printing.leaflets.leaflet import Leaflet
    from companion.referee.referee import Referee
    from companion.ui.game_ui import GameUi


def _referee() -> "type[Referee[State]]":
    from companion.referee.misfitz import MisfitzReferee

    return MisfitzReferee


def _ui() -> "GameUi[State]":
    from companion.ui.games.misfitz import MISFITZ

    return MISFITZ


def _leaflet() -> "Leaflet":
    from companion.printing.leaflets.misfitz import MISFITZ

    return MISFITZ


def _players() -> "type[Players]":
    from companion.demo.players.misfitz import MisfitzPlayers

    return MisfitzPlayers


MISFITZ = Game(RULES, CARDS, _referee, _ui, _leaflet, _players)
