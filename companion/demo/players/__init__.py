"""Simulated players: real shuffled hands, greedy play, and the gestures that go with each move."""

from companion.demo.players.cinderella import CinderellaPlayers
from companion.demo.players.misfitz import MisfitzPlayers
from companion.demo.players.script import Players

PLAYERS: dict[str, type[Players]] = {each.game: each for each in (CinderellaPlayers, MisfitzPlayers)}
