"""Teaching a pack of sets through the screens, and playing a filmed game of Families with it."""

from contextlib import closing
from dataclasses import replace

from msgspec import structs

from companion.cli.installed import GAMES
from companion.data.table_set_up import save_table
from companion.demo.demo import Demo
from companion.packs import Pack, open_pack
from tests.journeys.steps import filmed_until, new_game
from tests.journeys.teaching import idle, in_rows, keep, show, take


def teach_sets(app, table, sets, **spacing):
    """From Home. `sets` holds each set's cards, which differ. Returns how many had to be retaken."""
    size = len(sets[0])
    for label in ("Packs", "Teach your pack", "Families", str(size), "Different pictures"):
        app.tap(label)
    retaken = 0
    for first in range(0, len(sets), 3):
        laid = in_rows([face for cards in sets[first : first + 3] for face in cards], size, **spacing)
        take(app, table, laid)
        for place in filter(app.shell.screen.capture.flaw_at, range(len(laid))):
            laid[place], retaken = replace(laid[place], x=0.15, y=0.3 + 0.2 * (retaken % 3)), retaken + 1
            show(app, table, laid)
            for label in (f"Card {place + 1}", "Retake", "Take it"):
                app.tap(label)
            idle(app)
        keep(app)
    for label in ("That is all", "Skip these", "OK"):
        app.tap(label)
    return retaken


def with_ids_of(taught, cards):
    """Each taught set has an id of its own, by which the simulated players must know it."""
    faces = dict(zip(cards.description.ids, taught.description.ids, strict=True))
    pictures = tuple(structs.replace(each, face=faces[each.face]) for each in cards.manifest.pictures)
    return Pack(
        structs.replace(cards.manifest, pictures=pictures, edition=taught.manifest.edition),
        cards.folder,
        GAMES.home(),
    )


def play_filmed(start, home, cards, setting, seed=1):
    """`cards` has the pictures that lie on the table. Returns the app, the truth and the questions."""
    cards = with_ids_of(open_pack("My Families", home), cards)
    with closing(
        Demo(GAMES["families"].players, GAMES.home(), seed=seed, speed=None, pack=cards, setting=setting)
    ) as demo:
        save_table(home, demo.table)
        app, asked = start(demo.open_camera), []
        new_game(app, "Families", demo.header.players)
        for question in filmed_until(app, demo, lambda: app.match.state.over):
            asked.append(question.text)
            app.tap(demo.answer(question).label)
        return app, demo.due, asked
