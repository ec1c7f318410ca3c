"""Setting up the table, and the Camera view."""

from companion.demo.scene import SLANTED, Setting
from companion.demo.table import SimulatedTable
from companion.demo.things import card, counters, fan, mug
from companion.home import Home
from companion.packs import open_pack
from tests.journeys.set_up_steps import drag_corners
from tests.journeys.steps import NAMES, sit_down


def tour(start, shot):
    faces = open_pack("cinderella", Home.find()).faces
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
        app.tap("Mark the pool")
        shot_live("camera-pool")

    app = start()
    app.shell.open("camera")
    app.until("turned off")
    shot(app, "camera-off")
