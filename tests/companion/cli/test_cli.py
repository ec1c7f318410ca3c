import os
import subprocess
import sys

PROBE = """
import atexit, os, sys
from companion.cli import main
early = 'numpy' in sys.modules
atexit.register(lambda: print(early, os.environ['OPENBLAS_NUM_THREADS']))
main()
"""


def test_numpy_is_held_to_one_thread_before_it_loads():
    environment = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    run = subprocess.run(
        [sys.executable, "-c", PROBE, "games"], capture_output=True, text=True, env=environment
    )
    assert run.stdout.splitlines()[-1] == "False 1"
