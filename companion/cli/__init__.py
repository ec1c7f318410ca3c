"""The `companion` command: the entry point, which hands the games to all that needs them."""

import os
import sys

from companion.cli.output import OutputError, guard_output
from companion.errors import CompanionError
from hardware.errors import HardwareError
from vision.errors import VisionError


def main() -> None:
    # Our matrices are small, so more threads would only spin. NumPy reads this when it is first imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from companion.cli.commands import app

    guard_output()
    try:
        try:
            app(prog_name="companion")
        finally:
            sys.stdout.flush()
    except (OutputError, CompanionError, HardwareError, VisionError) as error:
        print(error, file=sys.stderr)
        sys.exit(1)
