"""The `companion` command. Each subcommand has a module, which imports heavy things only when it runs."""

import sys
from importlib import import_module

import typer

from companion.errors import CompanionError
from hardware.errors import HardwareError
from vision.errors import VisionError

COMMANDS = {
    "demo": "start:demo",
    "scan": "scan:scan",
    "count": "count:count",
    "replay": "replay:replay",
    "watch": "watch:watch",
    "print": "printing:print_pack",
    "pack": "pack:pack",
    "games": "games:games",
    "export": "games:export",
    "doctor": "doctor:doctor",
}


def build() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(import_module("companion.cli.start").start)
    for name, place in COMMANDS.items():
        module, attribute = place.split(":")
        if len(sys.argv) < 2 or sys.argv[1] != name:
            continue
        command = getattr(import_module(f"companion.cli.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    try:
        build()(prog_name="companion")
    except (CompanionError, HardwareError, VisionError) as error:
        print(error, file=sys.stderr)
        sys.exit(1)
