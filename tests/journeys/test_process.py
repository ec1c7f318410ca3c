"""The app as a process: installed, started, stopped, and started twice."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.journeys.process import running

ROOT = Path(__file__).parents[2]


def test_the_wheel_runs_outside_the_checkout_and_a_second_copy_leaves(home, tmp_path, companion_process):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed := tmp_path / "installed")
    for pattern in ("assets/**/*.png", "assets/**/*.wav", "assets/**/*.ttf", "companion/**/*.kv"):
        assert {path.relative_to(installed) for path in installed.glob(pattern)} == {
            path.relative_to(ROOT) for path in ROOT.glob(pattern)
        }
    with running(home, cwd=installed) as app:
        second = companion_process()
        assert (
            second.returncode == 1 and "already running" in second.stderr and second.stderr.count("\n") == 1
        )
        app.terminate()
        assert (app.wait(), app.stderr.read()) == (0, "")
    assert "Traceback" not in home.log.read_text()


def test_with_no_display_the_app_says_so_in_one_sentence():
    environment = os.environ | {"SDL_VIDEODRIVER": "x11", "DISPLAY": ""}
    done = subprocess.run(
        [sys.executable, "-m", "companion"], env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "display" in done.stderr


def test_a_demo_of_an_unknown_game_is_one_sentence(companion):
    done = companion("demo", "snap")
    assert (done.returncode, done.stderr) == (
        1,
        "There is no game called 'snap'; the games are cinderella, misfitz, families.\n",
    )
