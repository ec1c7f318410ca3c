"""Setting up the table, and the Camera view."""

import tempfile
from functools import partial
from pathlib import Path

from companion.cli.installed import GAMES
from companion.data.table_set_up import TableSetUp
from companion.demo.scene import SLANTED, Light, Setting
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import card, counters, fan, figure, mug
from companion.packs import open_pack
from tests.companion.vision_process.cameras import UnfocusedCamera, show, table_with
from tests.journeys.set_up_steps import drag_corners
from tests.journeys.steps import NAMES, sit_down
from tests.strange_pack import paint


def tour(start, shot):
    faces = open_pack("cinderella", GAMES.home()).faces
    with SimulatedTable(faces, setting=Setting(cloth="wood", corners=SLANTED), speed=1) as table:
        sets = fan("palace", 0.4, 0.78) + fan("coach", 0.2, 0.4, 90) + fan("clock", 0.55, 0.22, 180)
        table.show(sets + card("prince", 0.8, 0.55) + counters(7, 0.5, 0.5) + mug(0.88, 0.2))
        app = start(table.open_camera, first_start=True)

        def shot_live(name, ready=lambda: True):
            picture = lambda: getattr(app.shell.screen, "step", app.shell.screen).picture  # noqa: E731
            app.until(lambda: picture().preview and ready())
            shot(app, name)

        app.until("Drag each ring")
        drag_corners(app, SLANTED)
        shot_live("set-up-corners")
        app.tap("Next")
        shot_live("set-up-card", lambda: app.shows("That reads well"))
        app.tap("Pack")
        shot(app, "set-up-pack")
        app.tap("Cancel")
        app.tap("Next")
        shot_live("set-up-seats")
        for _ in range(8):
            app.tap("More players")
        shot_live("set-up-seats-12")
        app.tap("Next")
        picture = app.shell.screen.step.picture
        app.until(lambda: picture.preview)
        app.drag(picture.spot((0.38, 0.36)), picture.spot((0.62, 0.64)))
        shot_live("set-up-pool")
        app.tap("Next")
        app.tap(app.shell.screen.step.picture.seats[1])
        shot_live("set-up-lights")
        app.tap("Finish")

        app.tap("OK")
        table.show(sets[:3] + card("prince", 0.8, 0.55) + card("lucifer", 0.25, 0.3) + counters(7, 0.5, 0.5))
        sit_down(app, "cinderella", ("Ann", "Bartholomew-Alexander Jr", *NAMES[2:4]))
        app.shell.open("camera")
        shot_live("camera", lambda: app.shows("5 cards"))
        app.shell.go_home()
        app.shell.open("camera")
        app.settle()
        app.tap("Mark the pool")
        shot_live("camera-pool")

    pack = open_pack("misfitz", GAMES.home())
    with SimulatedTable(pack.faces, setting=Setting(cloth="linen"), speed=1) as table:
        faces = iter(pack.faces)
        places = [(0.22 + 0.11 * column, 0.32 + 0.3 * row) for row in range(2) for column in range(6)]
        table.light = Light(glare=(0.88, 0.2, 0.08, 1.0))
        table.show([each for x, y in places for each in figure([next(faces) for _ in range(3)], x, y)])
        app = start(table.open_camera)
        app.shell.go_home()
        app.shell.vision.set_table(TableSetUp(done=True))
        sit_down(app, "misfitz", NAMES)
        referee = app.shell.controller.referee
        app.each_tick.append(lambda: referee.question and referee.answer(referee.question.choices[-1]))
        app.shell.open("camera")
        shot_live("camera-crowded", lambda: app.shows("36 cards"))
        app.tap(app.shell.screen.picture.spot(places[2]))
        shot(app, "camera-tapped")

    with tempfile.TemporaryDirectory() as name:
        show(folder := Path(name), table_with(paint("clock")))
        app = start(partial(UnfocusedCamera, folder))
        app.shell.go_home()
        app.shell.open("set_up")
        app.settle()
        app.tap("Next")
        app.until("Teach your pack")
        shot_live("set-up-unknown-card")
        for label in ("Next", "Next", "Next", "Finish"):
            app.tap(label)
        shot(app, "set-up-not-ready")
        app.tap("Finish anyway")
        show(folder, table_with("prince")[:, ::-1])
        sit_down(app, "cinderella", NAMES[:4])
        app.until("mirror image")
        shot(app, "camera-mirrored")
        app.tap("OK")
        app.shell.open("settings")
        app.settle()
        app.tap("Save a problem report")
        shot(app, "film-offer")
        app.tap("Add a film")
        shot(app, "film-in-play")
        app.tap("Film")
        shot(app, "film-question")
        app.tap("Go on")
        app.shell.open("camera")
        shot_live("film-on-camera-view")
        app = start()
    app.shell.open("camera")
    app.until("turned off")
    shot(app, "camera-off")
