"""`companion replay`: score records."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer


def replay(
    records: Annotated[list[Path], typer.Argument(help="Game records (.jsonl).", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line a record.")] = False,
) -> None:
    """Score game records, and refuse any move that breaks a rule."""
    from companion.record import RecordError, read_record
    from companion.rules.words import standing

    refused = False
    for path in records:
        try:
            course = read_record(path).replay()
        except RecordError as error:
            print(error, file=sys.stderr)
            refused = True
            continue
        print(json.dumps(course.summary()) if as_json else f"{path}: {standing(course.rules, course.state)}")
    if refused:
        raise typer.Exit(1)
