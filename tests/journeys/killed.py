"""Killing the real app at a random moment, to see that it resumes with every move that it had shown."""

import os
import random
import signal
import subprocess
import sys
import time

from companion.cli.installed import GAMES
from companion.data.match import Match
from companion.data.record import move_line
from companion.data.store import Store


def kill_and_compare(home, chance):
    """Returns the moves last shown, and the moves stored."""
    call, environment = (
        [sys.executable, "-m", "tests.journeys.killed"],
        os.environ | {"COMPANION_HOME": str(home.root)},
    )
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, env=environment) as doomed:
        lines = [doomed.stdout.readline() for _ in range(2)]
        time.sleep(chance.uniform(0, 0.2))
        doomed.send_signal(signal.SIGKILL)
        lines += doomed.stdout.readlines()
    assert doomed.returncode == -signal.SIGKILL
    count, last = [line for line in lines if line.endswith("\n")][-1].rstrip("\n").split(" ", 1)
    store = Store(GAMES.rules, home.database)
    stored = Match(store, 1).playthrough.moves
    store.close()
    return (int(count), last), (
        len(stored),
        move_line(stored[int(count) - 1]) if len(stored) >= int(count) else None,
    )


def pass_for_ever():
    from tests.journeys.driver import App
    from tests.journeys.steps import sit_down

    app = App(GAMES.home())
    if not app.shell.controller:
        sit_down(app, "misfitz")
    assert app.match.id == 1
    # This listener comes after the screen's, so what it prints has been shown.
    app.match.listeners.append(
        lambda change: print(len(change.after.moves), move_line(change.added[-1]), flush=True)
    )
    while True:
        app.shell.screen.press_pass()
        app.tick(random.uniform(0.2, 1))


if __name__ == "__main__":
    pass_for_ever()
