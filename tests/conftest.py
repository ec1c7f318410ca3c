import gc
import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout

import cv2
import pytest
from hypothesis import settings

from companion.cli.installed import GAMES

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")
cv2.setNumThreads(1)


def pytest_collection_finish():
    """Each full collection of garbage would otherwise go through every module that the tests import."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test out of the real data folder."""

    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    return GAMES.home()


@pytest.fixture(scope="session")
def face_cache(tmp_path_factory, worker_id):
    """One cache of learnt faces for the whole run, as learning a pack takes longer than most tests."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "face-cache"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture
def home_with_cache(home, face_cache):
    """Give this test's data folder that cache."""
    home.root.mkdir(exist_ok=True)
    home.cache.symlink_to(face_cache)


@pytest.fixture
def companion(home_with_cache, monkeypatch):
    """Run the real command, in this process, as starting Python takes longer than most commands."""
    from companion import cli

    monkeypatch.setattr(cli, "guard_output", lambda: None)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["companion", *map(str, arguments)])
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
            cli.main()
        printed = (each.buffer.getvalue().decode().replace("\r\n", "\n") for each in (out, err))
        return subprocess.CompletedProcess(sys.argv, ended.value.code, *printed)

    return run


@pytest.fixture
def companion_process(home_with_cache):
    """Run the real command in a process of its own, with no display."""

    def run(*arguments):
        environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
        call = [sys.executable, "-m", "companion", *map(str, arguments)]
        return subprocess.run(call, capture_output=True, text=True, env=environment, timeout=240)

    return run


@pytest.fixture
def start(home, home_with_cache, monkeypatch):
    """Start the app: `start()`, or `start(open_camera)`. Starting again closes the one before."""
    from companion.vision_process import server
    from tests.journeys.driver import App
    from tests.journeys.lockstep import LockstepRecorder

    apps = []
    # A journey that opens the fake webcam replaces this.
    monkeypatch.setattr(cv2, "VideoCapture", cv2.VideoCapture)

    monkeypatch.setattr(server, "Recorder", LockstepRecorder)

    def start_app(*arguments, **named):
        if apps:
            apps[-1].close()
        apps.append(App(home, *arguments, **named))
        return apps[-1]

    yield start_app
    for app in apps:
        app.close()
