"""The numbered lively games: each a film that can be played in order, or sampled at any moment."""

import math
from random import Random

from companion.cli.installed import GAMES
from companion.demo.demo import NAMES
from companion.demo.lively import LivelyTable
from companion.demo.players import Habits
from companion.demo.scene import FRAMES_A_SECOND, SLANTED, Setting
from companion.packs import open_pack
from companion.rules.moves import Header
from tests.benchmarks.hard_table_films import CLOTHS, OVERHEAD
from tests.true_moves import play_through
from vision.layout import Layout

TABLES = (
    ("misfitz", 4, {"variant": "standard"}),
    ("cinderella", 3, {"hands": 3}),
    ("misfitz", 6, {"variant": "standard"}),
    ("misfitz", 2, {"variant": "standard"}),
    ("cinderella", 5, {"hands": 2}),
    ("misfitz", 3, {"variant": "alternative"}),
    ("cinderella", 4, {"hands": 2}),
    ("misfitz", 5, {"variant": "standard"}),
    ("misfitz", 6, {"variant": "alternative"}),
)


class LivelyGame:
    """No two of the first ninety have the same game, cloth and camera. The number is the seed."""

    def __init__(self, number, home, liveliness=None):
        game, self.seats, options = TABLES[number % len(TABLES)]
        self.number, self.pack = number, open_pack(game, home)
        self.setting = Setting(
            cloth=CLOTHS[-1 - number % len(CLOTHS)],
            corners=SLANTED if number % 2 else OVERHEAD,
            softness=Random(number).uniform(0.5, 0.9),
            noise=3.0,
        )
        self.table = LivelyTable(
            self.pack.faces, self.seats, self.setting, seed=number, liveliness=liveliness
        )
        header = Header(game, NAMES[: self.seats], options=options)
        self.players = GAMES[game].players(
            header, self.table, number, Habits(press_to_pass=False, untidiness=2.0)
        )
        self.moves = play_through(self.players)
        self.truth, self.layout = self.table.truth, Layout(self.table.corners, self.players.pool)

    def __str__(self):
        game = self.players.rules.name
        return f"game {self.number}, {game} for {self.seats} on {self.setting.cloth}, {self.camera}"

    @property
    def camera(self):
        return "slanted" if self.setting.corners == SLANTED else "overhead"

    def frame(self, at):
        return self.table.painter.frame(at, self.table.scene(at))

    def frames(self, seconds=math.inf, start=0.0):
        end = min(start + seconds, self.table.seconds)
        numbers = range(round(start * FRAMES_A_SECOND), round(end * FRAMES_A_SECOND))
        return (self.frame(number / FRAMES_A_SECOND) for number in numbers)
