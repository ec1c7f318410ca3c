"""The wheel, installed as a user installs it: outside the checkout, with the newest dependencies allowed."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PATIENCE = 240
"""Seconds for one command, on a machine that is busy with the other tests."""


@pytest.fixture(scope="session")
def folder():
    """Not one of pytest's own, which it would keep: this one holds some 500 MB."""
    with tempfile.TemporaryDirectory(prefix="companion-installed-") as name:
        yield Path(name)


@pytest.fixture(scope="session")
def installed(folder):
    """Run a program of the new venv in `folder`, and return what it prints. It must succeed."""
    programs = folder / "venv/bin"
    leaks = ("PYTHONPATH", "PIP_CONSTRAINT", "DISPLAY")
    environment = {name: value for name, value in os.environ.items() if name not in leaks}
    environment |= {"COMPANION_HOME": str(folder / "home"), "SDL_VIDEODRIVER": "offscreen"}

    def run(*command, cwd=folder, timeout=None):
        done = subprocess.run(
            command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=timeout
        )
        assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
        return done.stdout

    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    venv.create(programs.parent, symlinks=True)
    [wheel] = folder.glob("*.whl")
    run(sys.executable, "-m", "pip", "--python", programs / "python", "install", "--no-compile", wheel)
    return lambda program, *arguments: run(programs / program, *arguments, timeout=PATIENCE)
