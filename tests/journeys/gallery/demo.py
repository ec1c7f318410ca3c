"""Both demos in mid-game. The README's picture is made of these."""

from companion.demo import Demo


def tour(start, shot):
    for game, options, far_enough in (
        ("cinderella", {}, lambda state: len(state.hand.laid) >= 6),
        ("misfitz", {"variant": "alternative"}, lambda state: len(state.wanted) >= 5 and state.payments),
    ):
        demo = Demo(game, options, speed=None, hands_free=True)
        app = start(demo=demo)
        app.tap("See the table")
        app.until(lambda app=app, far_enough=far_enough: far_enough(app.match.state))
        demo.paused = True
        app.until(lambda app=app: app.shell.controller.referee.settled)
        moment = app.now + 3
        app.until(lambda app=app, moment=moment: app.now > moment)
        shot(app, f"demo-{game}-camera")
        app.tap("Back")
        shot(app, f"demo-{game}")
