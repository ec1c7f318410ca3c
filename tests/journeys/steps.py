"""Steps that many journeys take."""

from msgspec.structs import replace

from companion.data.store import PlayMode
from companion.demo.answers import true_choice
from companion.rules.moves import Header

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal", "Ivy", "Jo", "Kit", "Lu")


def new_game(app, title, names, *choices):
    """Tap from Home to the table."""
    app.tap("New game")
    app.tap(title)
    seat_players(app, names)
    app.tap("Options")
    for choice in choices:
        app.tap(choice)
    app.tap("Start")
    app.tap("Play")


def seat_players(app, names):
    """In place of the last table's, unless they are the same."""
    if app.shell.screen.players == list(names):
        return
    for name in list(app.shell.screen.players):
        app.tap(name)
        app.tap("Not playing")
    for name in names:
        if name in app.words():
            app.tap(name)
        else:
            app.tap("New name")
            app.type(name)


def to_misfitz_options(app, names=NAMES[:3]):
    """Tap to the last page of New game, with players whom the app knows."""
    app.shell.go_home()
    app.settle()
    app.tap("New game")
    app.tap("Fairy Legend Misfitz")
    seat_players(app, names)
    app.tap("Options")


def sit_down(app, game, names=NAMES[:4], options=None, dealer=0, pack=None, **play_mode):
    """Go straight to the table, for a journey that is about something else."""
    from companion.ui.starting import begin_game

    begin_game(
        app.shell, Header(game, tuple(names), dealer, options or {}), PlayMode(pack or game, **play_mode)
    )
    app.settle()
    app.tap("Play")


def lay(app, name, title):
    app.tap(f"Set for {name}")
    app.tap(title)


def answer_truly(app, truth):
    """Tap the true answer to each question that is put."""
    while question := app.shell.controller.referee.question:
        app.until(question.text)
        app.tap(true_choice(question, truth).label)


def without_stamps(moves):
    return [replace(move, by=None, at=None, ms=None, inferred=False) for move in moves]


def filmed_until(app, demo, done):
    """Let simulated players play before the camera and press the real buttons. Yields each question."""

    def something_to_do():
        demo.follow(
            app.match.playthrough,
            app.shell.controller.referee.question,
            watching=app.shell.vision.view is not None,
        )
        presses.extend(demo.poll())
        return presses or done() or app.shell.controller.referee.question

    while not done():
        presses = []
        app.until(something_to_do)
        for press in presses:
            app.press(press.seat, press.long)
        if question := app.shell.controller.referee.question:
            yield question
