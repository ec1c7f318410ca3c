"""Time and memory of the commands that go through every game: `python -m tests.benchmarks.many_games`."""

import os
import subprocess
import sys
import tempfile
from multiprocessing import Process
from pathlib import Path

from companion.cli.installed import GAMES
from companion.data.store.backups import KEPT, back_up
from tests.companion.data.disks import flip

STORED, LIMIT = 10_000, 300
"""The limit is in megabytes."""


def prepare(home, games):
    from tests.benchmarks.history import fill

    fill(home, games)
    for _ in range(KEPT):
        back_up(home)
    flip(home.database, 0)


def measure(home, *arguments):
    """Returns the peak memory."""
    command, environment = [sys.executable, "-m", "companion", *arguments], {"COMPANION_HOME": str(home.root)}
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.PIPE, text=True) as child:
        said = child.stdout.readlines()
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, said
    megabytes, seconds = usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime
    print(
        f"{arguments[0]:8}{megabytes:5.0f} MB{seconds:5.0f} s of CPU  {''.join(said[:1]).strip()}", flush=True
    )
    return megabytes


def main(games):
    with tempfile.TemporaryDirectory() as name:
        home, fresh = GAMES.home(Path(name, "home")), GAMES.home(Path(name, "fresh"))
        # In a process of its own, since a child's peak starts from its parent's.
        (preparing := Process(target=prepare, args=(home, games))).start()
        preparing.join()
        peaks = [
            measure(home, "recover"),
            measure(home, "backup", name),
            measure(home, "backup", name),
            measure(fresh, "restore", name),
            measure(fresh, "export", "--all", "-o", f"{name}/all.csv"),
        ]
    sys.exit(max(peaks) > LIMIT)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else STORED)
