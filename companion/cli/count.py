"""`companion count`: count the counters in photos."""

import json
import time
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.photos import for_each_photo

LONGEST = 2400
"""Pixels. A larger photo is decoded at this size, where a counter a sixtieth of its width still counts."""


def count(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...", help="Photos taken from above.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each photo.")] = False,
) -> None:
    """Count the round counters, chips or coins in photos, and say whether the count is sure."""
    from vision.counters import count_counters
    from vision.pictures import load_reduced

    def report(photo: str) -> None:
        start = time.perf_counter()
        found = count_counters(load_reduced(Path(photo), LONGEST)[0])
        ms = round(1000 * (time.perf_counter() - start), 1)
        fields = {"photo": photo, "count": found.count, "sure": found.sure, "ms": ms}
        print(json.dumps(fields) if as_json else f"{photo}: {_in_words(found.count, found.sure)}", flush=True)

    for_each_photo(photos, report)


def _in_words(number: int, sure: bool) -> str:
    counters = f"{number or 'no'} counter{'' if number == 1 else 's'}"
    return counters if sure else f"not sure; {counters} made out. Spread them flat and take it from above."
