"""Both demos: as they open, and at their question. The README's picture is made of these."""

from companion.cli.installed import GAMES
from companion.demo.demo import showpiece


def tour(start, shot):
    for game in "cinderella", "misfitz":
        app = start(demo=showpiece(GAMES[game].players, GAMES.home()))
        app.until(lambda app=app: app.shell.vision.view)
        shot(app, f"demo-{game}-opening")
        app.until(lambda app=app: app.shell.controller.referee.question)
        shot(app, f"demo-{game}-question")
        app.wait(12)
        shot(app, f"demo-{game}")
