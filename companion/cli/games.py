"""`companion games` and `companion export`: the stored games."""

import json
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from companion.errors import CompanionError
from companion.home import Home
from disk import write_whole


def games(as_json: Annotated[bool, typer.Option("--json", help="One JSON line a game.")] = False) -> None:
    """List the stored games, the newest first."""
    from companion.rules.words import listed
    from companion.store import Store

    with closing(Store(Home.find().database)) as store:
        entries = store.history()
    for entry in entries:
        if as_json:
            fields = asdict(entry)
            print(json.dumps({"players" if key == "names" else key: value for key, value in fields.items()}))
            continue
        scores = ", ".join(f"{name} {score}" for name, score in zip(entry.names, entry.scores, strict=True))
        outcome = (
            f"won by {listed(entry.names[seat] for seat in entry.winners)}" if entry.over else "unfinished"
        )
        print(f"{entry.id:>5}  {entry.started[:10]}  {entry.game:<10}  {scores}; {outcome}")
    if not entries:
        print("No games have been stored yet.", file=sys.stderr)


def export(
    game_id: Annotated[int, typer.Argument(metavar="ID", help="As `companion games` lists it.")],
    as_csv: Annotated[bool, typer.Option("--csv", help="The score sheet, for a spreadsheet.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to a file; one named .csv gets CSV.")
    ] = None,
) -> None:
    """Write one stored game as a record, or as CSV."""
    from companion.exporting import sheet_csv
    from companion.match import Match
    from companion.record import record_text
    from companion.store import Store

    with closing(Store(Home.find().database)) as store:
        course = Match[Any](store, game_id).course
    as_csv = as_csv or (output is not None and output.suffix.lower() == ".csv")
    data = sheet_csv(course) if as_csv else record_text(course).encode()
    if output is None:
        sys.stdout.buffer.write(data)
        return
    try:
        write_whole(output, data)
    except OSError as error:
        raise CompanionError(f"{output} cannot be written: {error.strerror}.") from None
