"""`python -m tests.journeys.gallery FOLDER [NAME...]` draws every screen and question at both sizes.

Each module here has `tour(start, shot)`: it walks through some screens, and calls `shot(app, name)` on each.
"""

import os
import pkgutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from companion.cli.installed import GAMES

SIZES = ("800x480", "1280x720")


def tours():
    return [
        each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)]) if each.name != "__main__"
    ]


def draw(folder, names):
    from tests.journeys.driver import App
    from tests.journeys.looks import blemishes

    def shot(app, name, animations=False):
        app.wait(0 if animations else 2)
        app.screenshot(folder / f"{name}.png", animations)
        for blemish in blemishes(app):
            print(f"{folder.name}/{name}: {blemish}")

    for name in names:
        apps = []
        with tempfile.TemporaryDirectory() as root:
            os.environ["COMPANION_HOME"] = root

            def start(*arguments, apps=apps, **named):
                if apps:
                    apps.pop().close()
                apps.append(App(GAMES.home(), *arguments, **named))
                return apps[-1]

            try:
                import_module(f"tests.journeys.gallery.{name}").tour(start, shot)
            finally:
                for app in apps:
                    app.close()


if __name__ == "__main__":
    folder, *names = sys.argv[1:]
    if size := os.environ.get("JOURNEY_SIZE"):
        draw(Path(folder) / size, names or tours())
    else:
        for size in SIZES:
            call = [sys.executable, "-m", "tests.journeys.gallery", *sys.argv[1:]]
            subprocess.run(call, env=os.environ | {"JOURNEY_SIZE": size}, check=True)
