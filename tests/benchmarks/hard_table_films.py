"""The numbered games of the hard table. Nobody looks at the app, so a game's film is always the same."""

from collections import Counter
from dataclasses import replace
from random import Random

from companion.cli.installed import GAMES
from companion.demo.demo import NAMES
from companion.demo.lively import LivelyTable
from companion.demo.players import CAREFREE
from companion.demo.scene import SLANTED, Setting
from companion.games.misfitz.rules.model import cards_of
from companion.packs import open_pack
from companion.rules.moves import Header
from tests.benchmarks.hard_table_troubles import CHANCES, SPELLS, Troubles
from tests.true_moves import PAUSE, play_one
from vision.layout import Layout

TABLES = (
    ("misfitz", 4, {"variant": "standard"}),
    ("cinderella", 4, {"hands": 4}),
    ("misfitz", 6, {"variant": "alternative"}),
    ("misfitz", 3, {"variant": "standard"}),
    ("cinderella", 5, {"hands": 5}),
    ("misfitz", 5, {"variant": "alternative", "deal": "all"}),
    ("misfitz", 2, {"variant": "standard"}),
    ("cinderella", 3, {"hands": 3}),
    ("misfitz", 4, {"variant": "alternative"}),
)
CLOTHS = "gingham", "floral", "wood", "linen", "baize"
OVERHEAD = (0.025, 0.03), (0.975, 0.03), (0.975, 0.97), (0.025, 0.97)
LAST_WAIT = 20.0
"""Seconds of film after the last move, in which the app may catch up or ask."""


class HardFilm:
    """No two of the first forty-five have the same game and cloth. The number is the seed."""

    def __init__(self, number, home, kinds=(*SPELLS, *CHANCES)):
        game, seats, options = TABLES[number % len(TABLES)]
        self.number, self.pack = number, open_pack(game, home)
        setting = Setting(
            cloth=CLOTHS[number % len(CLOTHS)],
            corners=SLANTED if number % 4 >= 2 else OVERHEAD,
            softness=Random(number).uniform(0.5, 0.9),
            noise=3.0,
        )
        self.table = LivelyTable(self.pack.faces, seats, setting, seed=number)
        header = Header(game, NAMES[:seats], options=options)
        self.players = GAMES[game].players(header, self.table, number, replace(CAREFREE, untidiness=2.0))
        self.layout = Layout(self.table.corners, self.players.pool)
        cards = Counter({face.id: face.copies for face in self.pack.description.faces})
        if deal := getattr(self.players.playthrough.state, "deal", None):
            cards -= Counter(deal.left_out * 3)
        self.troubles = Troubles(self.table, cards, number, kinds)
        self.moves = []
        """The true moves, each from when the players set about it."""

    def __str__(self):
        setting, seats = self.table.setting, len(self.table.chairs)
        slanted = ", slanted" * (setting.corners == SLANTED)
        return f"game {self.number}, {self.players.rules.name} for {seats} on {setting.cloth}{slanted}"

    def frames(self):
        self.table.wait(PAUSE)
        for index, state in enumerate(self.players.playthrough.states[1:]):
            self.moves.append(play_one(self.players, index))
            won = (name for pile in getattr(state, "tricks", ()) for name in pile)
            self.troubles.unplayed -= Counter(card for name in won for card in cards_of(name))
            if state.over:
                self.table.wait(LAST_WAIT)
            else:
                self.troubles.between_moves(self.table.now)
            for at, scene in self.table.scenes():
                yield self.table.painter.frame(at, self.troubles.spoil(at, scene))
