"""Whole games on an unkind simulated table, through the real watcher, referee, rules and store.

    python -m tests.benchmarks.hard_table [--moves 1000] [--first 0] [--jobs 1]

Only moves that the camera must read are counted. Each is
  right   scored as played, with no question since the move before;
  asked   a question came up, about it or about nothing, even one that went away again;
  missed  neither scored nor asked about, so the players had to tap it in;
  wrong   something that did not happen was scored, in its place or before it.
"Was that the last card?" is asked in every game of Misfitz by design, and is not held against the move.
"""

import argparse
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2

from companion.demo.demo import NAMES
from companion.demo.players import PLAYERS
from companion.demo.players.script import Habits, Press
from companion.demo.scene import SLANTED, Setting
from companion.demo.table import SimulatedTable
from companion.home import Home
from companion.packs import open_pack
from companion.rules.course import begin
from companion.rules.misfitz.model import cards_of
from companion.rules.moves import Header, Pass
from companion.store import Manner
from companion.watching import Viewing
from tests.benchmarks.hard_table_troubles import CHANCES, SPELLS, Troubles
from vision.cards import Recogniser
from vision.layout import Layout

GAMES = (
    ("cinderella", 4, {"hands": 4}),
    ("misfitz", 4, {"variant": "alternative"}),
    ("cinderella", 5, {"hands": 5}),
    ("misfitz", 3, {"variant": "standard"}),
    ("cinderella", 3, {"hands": 6}),
    ("misfitz", 6, {"variant": "alternative", "deal": "all"}),
    ("cinderella", 4, {"hands": 8}),
)
CLOTHS = "gingham", "floral", "wood", "linen", "baize"
OVERHEAD = (0.025, 0.03), (0.975, 0.03), (0.975, 0.97), (0.025, 0.97)
OUTCOMES = "right", "asked", "missed", "wrong"
PATIENCE = 12.0
"""Seconds for which players wait for the app to show a move, before they tap it in."""
RECENT = 6.0
"""Seconds. A trouble this recent is listed with a failure."""


@dataclass
class Tally:
    outcomes: Counter = field(default_factory=Counter)
    troubles: Counter = field(default_factory=Counter)
    film_seconds: float = 0.0


def seat_players(number, home):
    """The numbered game. No two of the first seventy have the same game, cloth and camera."""
    game, players, options = GAMES[number % len(GAMES)]
    setting = Setting(
        cloth=CLOTHS[number % len(CLOTHS)],
        corners=SLANTED if number % 4 >= 2 else OVERHEAD,
        softness=Random(number).uniform(0.5, 0.9),
        noise=3.0,
    )
    table = SimulatedTable(open_pack(game, home).faces, players, setting)
    habits = Habits(press_to_pass=False, untidiness=2.0)
    return PLAYERS[game](Header(game, NAMES[:players], options=options), table, number, habits)


class HardGame:
    def __init__(self, number, home, kinds=(*SPELLS, *CHANCES)):
        self.number, self.players = number, seat_players(number, home)
        self.table, header = self.players.table, self.players.course.header
        pack = open_pack(header.game, home)
        cards = Counter({face.id: face.copies for face in pack.description.faces})
        if deal := getattr(self.players.course.state, "deal", None):
            cards -= Counter(deal.left_out * 3)
        self.troubles = Troubles(self.table, cards, number, kinds)
        self.viewing = Viewing(
            begin(header),
            Recogniser.learn(pack.faces, home.cache),
            layout=Layout(self.table.corners),
            card_size=self.table.card_size,
            manner=Manner(pack.name, press_to_pass=False),
        )
        self.tally, self._dice = Tally(troubles=self.troubles.counts), Random(number)
        self._index, self._laid, self._outcome = 0, False, "right"

    def play(self):
        self.table.wait(2)
        for index, move in enumerate(self.players.course.moves):
            self._index, self._laid = index, False
            for cue in self.players.act(index):
                if isinstance(cue, Press):
                    self._roll()
                    self._laid = not cue.long
                    self.viewing.referee.press(cue.seat, cue.long)
                elif not isinstance(move, Pass):
                    self._laid = True
                    self._roll()
                    self._judge()
            self._roll()
            if not self.viewing.match.state.over:
                self.troubles.between_moves(self.viewing.now)
                self.table.wait(self._dice.uniform(0, 0.6))
                self._roll()
        self.tally.film_seconds = self.viewing.now
        return self.tally

    def show(self, at, scene):
        self.viewing.see(self.table.painter.frame(at, scene))

    def fail(self, outcome, what):
        self._outcome = max(self._outcome, outcome, key=OUTCOMES.index)
        now, move = self.viewing.now, self.players.course.moves[self._index]
        recent = ", ".join(kind for kind, at in self.troubles.latest.items() if now - at < RECENT)
        due = " ".join(map(str, (self.players.gist(move) or (Pass, move.seat))[1:]))
        where = f"game {self.number} move {self._index} ({due}) at {now:.1f} s"
        print(f"{outcome}: {where}: {what} [{recent}]", file=sys.stderr, flush=True)

    def _roll(self):
        for at, scene in self.table.scenes():
            self.show(at, self.troubles.spoil(at, scene))
            self._answer()
            self._take_back_what_is_wrong()

    def _answer(self):
        referee = self.viewing.referee
        if question := referee.question:
            expected = self.players.answer(question, self._index) if self._laid else None
            if expected is None:
                self.fail("asked", f"{question.text} {question.detail} {' '.join(question.faces)}")
            referee.answer(expected or question.choices[-1])

    def _compared(self, moves):
        return [(gist, getattr(move, "drawn", False)) for move in moves if (gist := self.players.gist(move))]

    def _take_back_what_is_wrong(self):
        match = self.viewing.match
        played = self._compared(self.players.course.moves[: self._index + self._laid])
        while (recorded := self._compared(match.course.moves)) != played[: len(recorded)]:
            self.fail("wrong", f"scored {match.course.moves[-1]}")
            match.undo()

    def _lacking(self):
        """The moves that have been played and are not in the record."""
        played = [move for move in self.players.course.moves[: self._index + 1] if self.players.gist(move)]
        return played[len(self._compared(self.viewing.match.course.moves)) :]

    def _judge(self):
        began = self.viewing.now
        while self._lacking() and self.viewing.now - began < (PATIENCE if self._outcome == "right" else 2):
            self.table.wait(0.1)
            self._roll()
        if lacking := self._lacking():
            if self._outcome == "right":
                self.fail("missed", " ".join(self.viewing.view.advice))
            self.viewing.match.play(*lacking)
        state = self.players.course.states[self._index + 1]
        if won := getattr(state, "tricks", None):
            self.troubles.unplayed -= Counter(
                card for pile in won for name in pile for card in cards_of(name)
            )
        self.tally.outcomes[self._outcome] += 1
        self._outcome = "right"


def play(number, home):
    cv2.setNumThreads(1)
    started = time.process_time()
    game = HardGame(number, home)
    tally, header, setting = game.play(), game.players.course.header, game.table.setting
    about = f"{header.game} for {len(header.players)} on {setting.cloth}"
    about += ", slanted" * (setting.corners == SLANTED)
    outcomes = ", ".join(f"{tally.outcomes[outcome]} {outcome}" for outcome in OUTCOMES)
    print(f"game {number}, {about}: {outcomes} ({time.process_time() - started:.0f} s)", file=sys.stderr)
    return header.game, tally


def games_for(moves, first, home):
    """The numbers of enough whole games."""
    for number in count(first):
        if moves <= 0:
            return
        yield number
        moves -= sum(not isinstance(move, Pass) for move in seat_players(number, home).course.moves)


def report(results):
    print("| Game | Games | Camera moves | Right, no question | Asked | Missed | Wrong |")
    print("|---|---|---|---|---|---|---|")
    for name in (*PLAYERS, "both"):
        tallies = [tally for game, tally in results if name in (game, "both")]
        if outcomes := sum((tally.outcomes for tally in tallies), Counter()):
            right, *others = (outcomes[outcome] for outcome in OUTCOMES)
            cells = name, len(tallies), outcomes.total(), f"{right} ({right / outcomes.total():.1%})", *others
            print(f"| {' | '.join(map(str, cells))} |")
    troubles = sum((tally.troubles for _, tally in results), Counter())
    minutes = sum(tally.film_seconds for _, tally in results) / 60
    print(f"\nIn {minutes:.0f} minutes of film:", ", ".join(f"{kind} {n}" for kind, n in troubles.items()))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--moves", type=int, default=1000, help="play whole games until there are this many")
    parser.add_argument("--first", type=int, default=0, help="the number, and the seed, of the first game")
    parser.add_argument("--jobs", type=int, default=1, help="games played at once")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, get_context("spawn").Pool(arguments.jobs) as pool:
        home = Home(Path(folder))
        games = [(number, home) for number in games_for(arguments.moves, arguments.first, home)]
        report(pool.starmap(play, games, chunksize=1))


if __name__ == "__main__":
    main()
