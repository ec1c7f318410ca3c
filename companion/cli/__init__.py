"""The `companion` command. Each subcommand has a module, which imports heavy things only when it runs."""

import os
import sys

import typer

from companion.cli import backup, count, doctor, games, pack, printing, replay, scan, start, trace, watch
from companion.cli.output import OutputError, guard_output
from companion.errors import CompanionError
from hardware.errors import HardwareError
from vision.errors import VisionError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(start.start)
app.command()(start.demo)
app.command()(scan.scan)
app.command()(count.count)
app.command()(replay.replay)
app.command()(watch.watch)
app.command()(trace.trace)
app.command("print")(printing.print_pack)
app.add_typer(pack.pack, name="pack")
app.command()(games.games)
app.command()(games.export)
app.command()(backup.recover)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(doctor.doctor)


def main() -> None:
    # Our matrices are small, so more threads would only spin. NumPy reads this when it is first imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    guard_output()
    try:
        try:
            app(prog_name="companion")
        finally:
            sys.stdout.flush()
    except (OutputError, CompanionError, HardwareError, VisionError) as error:
        print(error, file=sys.stderr)
        sys.exit(1)
