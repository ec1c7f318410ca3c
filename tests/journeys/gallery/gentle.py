"""Misfitz's gentler games, and moves that the camera worked out."""

from companion.games.misfitz.rules.model import Figure, Play
from companion.rules.moves import End, Pass
from tests.journeys.gallery.games import LONG
from tests.journeys.steps import NAMES, sit_down, to_misfitz_options

INFERRED = {"by": "camera", "inferred": True}


def tour(start, shot):
    app = start()
    sit_down(app, "misfitz")
    for style, name in (("For little ones", "little"), ("Quick", "quick")):
        _style(app, shot, style, name)
    _inferred(app, shot)


def _style(app, shot, style, name):
    to_misfitz_options(app, NAMES[:4])
    app.tap(style)
    shot(app, f"{name}-options")
    app.tap("More")
    shot(app, f"{name}-more")
    app.tap("Waits a turn")
    app.tap("Fewer")
    shot(app, f"{name}-own-way")
    app.tap(style)
    app.tap("Start")
    shot(app, f"{name}-deal")
    app.tap("Rules")
    for page in range(1, len(app.shell.screen.lessons) + 1):
        shot(app, f"{name}-rules-{page}")
        app.shell.screen.turn(1)
    app.tap("Back")
    app.tap("Play")
    app.match.play(Figure(0, "aladdin-1"), Play(2, "aladdin-2-head"))
    shot(app, f"{name}-table")
    app.tap(app.shell.controller.pack.title("aladdin-2-body"))
    shot(app, f"{name}-who")
    app.tap("Cancel")
    app.match.play(End())
    shot(app, f"{name}-winner")
    app.tap("Score sheet")
    shot(app, f"{name}-sheet")
    app.tap("Ann")
    shot(app, f"{name}-ledger")


def _inferred(app, shot):
    for names in (NAMES[:4], LONG + NAMES[:7]):
        sit_down(app, "misfitz", names)
        app.match.play(Pass(1, **INFERRED), Pass(2, **INFERRED), Play(3, "aladdin-1-head", by="camera"))
        shot(app, f"inferred-table-{len(names)}")
        app.tap("Who played it?")
        shot(app, f"inferred-who-{len(names)}")
        app.tap("Change a pass")
        shot(app, f"inferred-moves-{len(names)}")
        app.tap("Move 3")
        shot(app, f"inferred-move-{len(names)}")
        for label in ("Close", "Back", "Undo"):
            app.tap(label)
        shot(app, f"inferred-undone-{len(names)}")
