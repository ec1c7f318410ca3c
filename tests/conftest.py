import os
import subprocess
import sys

import cv2
import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")
cv2.setNumThreads(1)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test out of the real data folder."""
    from companion.home import Home

    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    return Home.find()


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
def companion(home_with_cache):
    """Run the real command, with no display."""

    def run(*arguments):
        environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
        call = [sys.executable, "-m", "companion", *map(str, arguments)]
        return subprocess.run(call, capture_output=True, text=True, env=environment, timeout=240)

    return run
