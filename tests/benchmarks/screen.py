"""Frame times while the camera's process scans, and the time from start to Home.

python -m tests.benchmarks.screen
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from companion.cli.installed import GAMES
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import fan
from companion.games.cinderella.rules.model import SETS, Lay
from companion.packs import open_pack
from tests.journeys.process import running
from tests.journeys.steps import sit_down

FRAMES = 300
EMPTY_WINDOW = "from companion.ui.window import open_window; open_window(800, 480).flip(); print(flush=True)"


def frames(app, window):
    """Milliseconds for each of the app's ticks with a whole redraw, at 30 a second."""
    from kivy.graphics.opengl import glFinish

    times = []
    for _ in range(FRAMES):
        began = time.perf_counter()
        app.tick(1 / 30)
        window.dispatch("on_draw")
        window.dispatch("on_flip")
        # Off screen, the driver would save frames up and draw hundreds at once.
        glFinish()
        times.append(time.perf_counter() - began)
        time.sleep(max(1 / 30 - times[-1], 0))
    return sorted(1000 * each for each in times)


def frame_times(home):
    from tests.journeys.driver import WINDOW, App

    with SimulatedTable(open_pack("cinderella", home).faces, speed=1.0) as table:
        app, scans = App(home, table.open_camera, real_time=True), []
        sit_down(app, "cinderella")
        places = (
            (0.3, 0.85),
            (0.7, 0.85),
            (0.1, 0.4),
            (0.1, 0.6),
            (0.3, 0.15),
            (0.7, 0.15),
            (0.9, 0.4),
            (0.9, 0.6),
        )
        app.match.play(*(Lay(number // 2, name, "lucifer") for number, name in enumerate(SETS[:8])))
        table.show([each for name, place in zip(SETS, places, strict=False) for each in fan(name, *place)])
        app.until(lambda: app.shell.vision.view and len(app.shell.vision.view.cards) >= 20)
        app.screenshot()
        still = frames(app, WINDOW)

        def scan(cards=None):
            if app.shell.parent:
                scans.append(cards)
                app.shell.vision.read_table(scan)

        scan()
        scanning = frames(app, WINDOW)
        app.close()
    print(f"{'Frame, ms':34}{'median':>8}{'95%':>8}{'worst':>8}")
    for name, times in (("Still table", still), (f"During {len(scans) - 1} whole-table scans", scanning)):
        print(f"{name:34}{times[FRAMES // 2]:8.1f}{times[FRAMES * 95 // 100]:8.1f}{times[-1]:8.1f}")
    print(f"Scanning over still: {scanning[FRAMES // 2] / still[FRAMES // 2]:.2f}")


def start_times(home):
    app, bare = [], []
    for _ in range(5):
        began = time.perf_counter()
        with running(home):
            app.append(time.perf_counter() - began)
        began, environment = time.perf_counter(), os.environ | {"SDL_VIDEODRIVER": "offscreen"}
        with subprocess.Popen(
            [sys.executable, "-c", EMPTY_WINDOW], stdout=subprocess.PIPE, env=environment
        ) as empty:
            empty.stdout.readline()
            bare.append(time.perf_counter() - began)
    home_at, empty_at = statistics.median(app), statistics.median(bare)
    print(
        f"Start to Home: {home_at:.2f} s, {home_at / empty_at:.1f} times an empty window ({empty_at:.2f} s)"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        start_times(GAMES.home(Path(folder) / "start"))
        frame_times(GAMES.home(Path(folder) / "frames"))
