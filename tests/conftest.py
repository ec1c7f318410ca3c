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


@pytest.fixture
def companion():
    """Run the real command, with no display."""

    def run(*arguments):
        environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
        call = [sys.executable, "-m", "companion", *map(str, arguments)]
        return subprocess.run(call, capture_output=True, text=True, env=environment, timeout=240)

    return run
