"""Steps of teaching and checking a pack, on the simulated table."""

from companion.demo.things import card


def in_rows(faces, across=3, step=(0.1, 0.18), start=(0.4, 0.3)):
    """Cards laid a little askew, as by hand. None leaves a place empty."""
    places = [
        (start[0] + step[0] * (n % across), start[1] + step[1] * (n // across)) for n in range(len(faces))
    ]
    laid = (
        card(face, *place, n * 7 % 11 - 5)
        for n, (face, place) in enumerate(zip(faces, places, strict=True))
        if face
    )
    return [thing for things in laid for thing in things]


def show(app, table, things):
    table.show(things, rest=0.2)
    app.until(lambda: table.shown)


def idle(app):
    app.until(lambda: not app.shell.screen.busy)


def take(app, table, things):
    show(app, table, things)
    app.tap("Take the picture")
    app.until(lambda: app.screen == "ReviewPage")


def keep(app, label="Keep"):
    app.tap(label)
    app.until(lambda: app.screen != "ReviewPage")


def asked_for(app):
    """The faces whose names the screen shows, in the order in which it shows them."""
    pack = app.shell.screen.pack
    by_words = {pack.title(face): face for face in pack.description.ids} | {"Any card, face down": "back"}
    return [by_words[words] for words in app.words() if words in by_words]
