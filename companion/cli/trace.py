"""`companion trace`: what the camera sees happen in a film."""

import json
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.cards import FacesOption, PackOption, learn_cards


def trace(
    video: Annotated[Path, typer.Argument(metavar="VIDEO", help="A film of the table.", readable=False)],
    pack: PackOption = None,
    faces: FacesOption = None,
    table: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A table.json with the table's corners.", readable=False),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each event.")] = False,
) -> None:
    """Print the cards that are put down and taken up in a film, and where hands go."""
    import cv2

    from companion.data.table_set_up import TableSetUp, read_table
    from companion.play.film_watcher import MIRRORED, FilmWatcher, open_film
    from companion.play.tracing import Tracer, in_words

    cv2.setNumThreads(1)
    set_up, tracer, told = read_table(table) if table else TableSetUp(), Tracer(), {""}
    with closing(open_film(video)) as camera:
        # No event tells of the pool, and counting it costs as much as all the rest.
        layout, card_size = replace(set_up.layout, pool=None), set_up.card_sizes.get(pack or "")
        watcher = FilmWatcher(learn_cards(pack, faces), layout, card_size, set_up.mirrored)
        while frame := camera.read():
            view = watcher.see(frame)
            for event in tracer.events(view) if view else ():
                print(json.dumps(event) if as_json else in_words(event), flush=True)
            for notice in sorted({MIRRORED * watcher.flipped, *watcher.advice} - told):
                told.add(notice)
                print(f"notice: {notice}", file=sys.stderr, flush=True)
