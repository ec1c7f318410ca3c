"""Teaching, checking and mending a pack."""

from companion.cli.installed import GAMES
from companion.demo.scene import Light, Setting
from companion.demo.simulated_table import SimulatedTable
from companion.packs import open_pack
from companion.packs.changes import set_missing
from companion.packs.teaching import batches_to_teach
from tests.journeys.teaching import asked_for, idle, in_rows, keep, show, take


def tour(start, shot):
    home = GAMES.home()
    faces = open_pack("misfitz", home).faces | open_pack("cinderella", home).faces
    with SimulatedTable(faces, setting=Setting(cloth="wood")) as table:
        app = start(table.open_camera)
        app.tap("Packs")
        teach_cinderella(app, table, shot)
        check(app, table, shot)
        teach_misfitz(app, table, shot)


def teach_cinderella(app, table, shot):
    app.tap("Teach your pack")
    shot(app, "packs-which-game")
    app.tap("Cinderella")
    shot(app, "packs-alike")
    app.tap("The same picture")
    asked = asked_for(app)
    table.light = Light(glare=(0.5, 0.48, 0.03, 0.8))
    take(app, table, in_rows([*asked[:6], None, asked[0], asked[8]]))
    shot(app, "teach-troubles")
    app.tap("Card 5")
    shot(app, "teach-card")
    app.tap("Retake")
    shot(app, "teach-retake")
    app.tap("Cancel")
    for place, name in (("Card 2", "teach-corners"), ("Card 7", "teach-corners-whole-table")):
        app.tap(place)
        app.tap("Corners")
        shot(app, name)
        app.tap("Back")
    app.tap(app.shell.screen.ids.keep)
    shot(app, "teach-twins")
    app.tap("Keep it anyway")
    shot(app, "teach-not-found")
    app.tap((5, 5))
    app.tap("Take again")
    table.light = Light()
    take(app, table, in_rows(asked))
    shot(app, "teach-review")
    app.tap("Take again")
    show(app, table, in_rows(asked))
    app.wait(1)
    shot(app, "teach")
    take(app, table, in_rows(asked))
    keep(app)
    app.tap("Back")
    shot(app, "pack-half-taught")
    app.tap("Go on teaching")
    take(app, table, in_rows(asked_for(app)))
    keep(app)
    shot(app, "pack-taught")
    app.tap("OK")
    app.tap("Coach")
    shot(app, "pack-card")
    app.tap("Teach it again")
    take(app, table, in_rows(["coach"]))
    shot(app, "teach-one")
    keep(app)
    app.tap("Back")


def check(app, table, shot):
    cards = [face.id for face in app.shell.screen.pack.description.faces for _ in range(face.copies)]
    app.tap("Check the cards")
    show(app, table, in_rows([*cards[1:20], *cards[22:], "prince"], 11, (0.08, 0.2), (0.1, 0.2)))
    app.tap("Count these")
    idle(app)
    shot(app, "check")
    app.tap("No more cards")
    shot(app, "check-findings")
    app.tap("Remember this")
    shot(app, "check-offer")
    app.tap("Print them")
    shot(app, "replacements")
    app.tap("Back")
    app.tap("Delete")
    shot(app, "pack-delete")
    app.tap("Cancel")
    app.tap("Back")


def teach_misfitz(app, table, shot):
    app.tap("Teach your pack")
    app.tap("Fairy Legend Misfitz")
    shot(app, "packs-edition")
    app.tap("Fairy Legend Misfitz")
    take(app, table, in_rows(batches_to_teach(app.shell.screen.pack)[0].faces, step=(0.11, 0.14)))
    shot(app, "teach-misfitz-review")
    keep(app)
    shot(app, "teach-misfitz")
    set_missing(app.shell.screen.pack, {"queen-of-hearts-2-body": 1})
    app.tap("Back")
    shot(app, "pack-misfitz")
    app.tap("Back")
    shot(app, "packs")
