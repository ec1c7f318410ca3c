"""Teaching a pack of sets through the screens, and playing a filmed game of Families with it."""

from contextlib import closing

from companion.demo import Demo
from companion.table_set_up import save_table
from tests.journeys.steps import filmed_until, new_game
from tests.journeys.teaching import in_rows, keep, take


def teach_sets(app, table, sets, **spacing):
    """From Home. `sets` holds each set's cards, which differ."""
    size = len(sets[0])
    for label in ("Packs", "Teach your pack", "Families", str(size), "Different pictures"):
        app.tap(label)
    for first in range(0, len(sets), 3):
        take(
            app,
            table,
            in_rows([face for cards in sets[first : first + 3] for face in cards], size, **spacing),
        )
        keep(app)
    for label in ("That is all", "Skip these", "OK"):
        app.tap(label)


def play_filmed(start, home, cards, setting, seed=1):
    """`cards` has the pictures that lie on the table. Returns the app, the truth and the questions."""
    with closing(Demo("families", seed=seed, speed=None, pack=cards, setting=setting)) as demo:
        save_table(home, demo.table)
        app, asked = start(demo.open_camera), []
        new_game(app, "Families", demo.header.players)
        for question in filmed_until(app, demo, lambda: app.match.state.over):
            asked.append(question.text)
            app.tap(demo.answer(question).label)
        return app, demo.due, asked
