"""What the commands that read photos share."""

import sys
from collections.abc import Callable, Iterable

import typer

from companion.errors import CompanionError
from vision.errors import VisionError


def for_each_photo(photos: Iterable[str], report: Callable[[str], None]) -> None:
    """A bad photo gets its sentence on standard error and fails the command, but the rest are still read."""
    failed = False
    for photo in photos:
        try:
            report(photo)
        except (CompanionError, VisionError) as error:
            print(error, file=sys.stderr)
            failed = True
    if failed:
        raise typer.Exit(1)
