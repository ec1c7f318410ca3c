"""Simulated players: real shuffled hands, greedy play, and the gestures that go with each move."""

from companion.demo.players.cinderella import CinderellaPlayers
from companion.demo.players.misfitz import MisfitzPlayers
from companion.demo.players.script import Players
from companion.registry import ByGame

__all__ = ["PLAYERS", "CinderellaPlayers", "MisfitzPlayers", "Players"]

PLAYERS: ByGame[type[Players]] = ByGame(lambda game: game.load_players())
