"""Every question and notice that a referee raises, with the fewest players and with the most."""

from companion.rules.cinderella.model import Lay
from companion.rules.misfitz.model import Count
from tests.companion.referee import test_cinderella, test_misfitz
from tests.companion.referee.test_misfitz import BODY, HEAD, LEGS_2
from tests.journeys.gallery.games import LONG
from tests.journeys.steps import NAMES, sit_down
from vision import facts


def last_set(table):
    """Seat 1 has no prize, and lays its last set."""
    sets = [(0, "palace"), (2, "clock"), (2, "coach"), (1, "gus-and-jaq"), (1, "ball-dress")]
    table.match.play(*(Lay(*each) for each in (sets if len(table.seats) < 5 else sets[::3])))
    table.lay("glass-slipper", 1, rest=8)


CINDERELLA = {
    "squared-up": lambda table: table.lay("palace", 0, cards=1, rest=6),
    "between-seats": lambda table: table.put(*table.fan_at("palace", 0.5, 0.5), rest=3),
    "which-first": lambda table: table.put(*table.fan("palace", 0), *table.fan("clock", 1), rest=3),
    "unsure": lambda table: table.lay("lived-happily-ever-after", 0, sure=False, others=["coach"], rest=6),
    "any-set": lambda table: (table.lay("palace", 0, sure=False, rest=6), table.choose(-2)),
    "finals": last_set,
    "clear": lambda table: (table.lay("palace", 0), table.lay("clock", 0, 1), table.lay("coach", 0, 2)),
    "hand-over": lambda table: (
        table.lay("palace", 0),
        table.lay("clock", 1),
        table.lay("coach", 2),
        table.take(rest=10),
    ),
}
MISFITZ = {
    "did-they-play": lambda table: table.play(HEAD, len(table.seats) // 2, rest=2),
    "who-played": lambda table: (table.play(HEAD, len(table.seats) // 2, rest=2), table.choose(-2)),
    "out-of-turn": lambda table: table.press(len(table.seats) - 1),
    "whole-figure": lambda table: table.put(*table.whole([0, len(table.seats) // 2, 0]), rest=2),
    "scooped": lambda table: (table.play(HEAD, rest=5), table.play(BODY, rest=2), table.take(rest=3)),
    "misfit": lambda table: (table.play(HEAD), table.play(LEGS_2, rest=8)),
    "unsure": lambda table: table.play(HEAD, sure=False, others=[BODY, LEGS_2], rest=4),
    "any-card": lambda table: (table.play(HEAD, sure=False, rest=4), table.choose(-2)),
    "last-card": lambda table: (table.match.play(Count(0, 1)), table.play(HEAD, rest=2)),
    "taken-back": lambda table: table.take(table.play(HEAD, rest=0.8), rest=1.5),
    "pool": lambda table: (setattr(table, "pool", facts.Count(2, True)), table.wait(15)),
}


def staged(app, kind, names):
    """The referee tests' table, whose views are written by hand, before the app's own referee."""

    class Staged(kind):
        def _open(self, _match):
            self.match, self.referee = app.match, app.shell.controller.referee

        def _show(self, ms=0.0):
            app.now += 0.1
            super()._show(ms)

        def lay(self, name, seat, row=0, rest=0.2, **how):
            self.put(*self.fan(name, seat, row, **how), rest=rest)

        def choose(self, index):
            self.referee.answer(self.referee.question.choices[index])

    return Staged(len(names))


def tour(start, shot):
    app = start()
    for game, kind, scenes, tables in (
        ("cinderella", test_cinderella.Table, CINDERELLA, (NAMES[:3], LONG)),
        ("misfitz", test_misfitz.Table, MISFITZ, (NAMES[:2], LONG + NAMES[:7])),
    ):
        for names in tables:
            for name, scene in scenes.items():
                sit_down(app, game, names, dealer=len(names) - 1 if game == "misfitz" else 0)
                scene(staged(app, kind, names))
                app.settle()
                if app.screen == "HandResult":
                    app.tap("Next hand")
                shot(app, f"question-{game}-{len(names)}-{name}")
