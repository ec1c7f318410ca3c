"""`companion games` and `companion export`: the stored games."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.installed import GAMES
from companion.errors import CompanionError
from disk import write_whole

if TYPE_CHECKING:
    from companion.data.store import Entry, Store

REMEDY = "`companion recover` brings back all that can be read from the file and its backups."


def games(as_json: Annotated[bool, typer.Option("--json", help="One JSON line a game.")] = False) -> None:
    """List the stored games, the newest first."""
    from companion.data.store import DamagedGame

    with _stored_games() as store:
        entries = store.history()
    for entry in entries:
        print(json.dumps(_facts(entry)) if as_json else _line(entry))
    if store.damage:
        print(DamagedGame(store.damage), REMEDY, sep="\n", file=sys.stderr)
    if not entries:
        print("No games have been stored yet.", file=sys.stderr)


def export(
    game_ids: Annotated[
        list[int] | None, typer.Argument(metavar="[ID]...", help="As `companion games` lists them.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every game, the oldest first.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="The score sheet, for a spreadsheet.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to a file; one named .csv gets CSV.")
    ] = None,
) -> None:
    """Write one stored game as a record or as CSV, or several as one CSV sheet."""
    from companion.data.exporting import games_csv, sheet_csv
    from companion.data.record import record_text
    from companion.data.store import DamagedGame

    game_ids, ending = game_ids or [], output.suffix.lower() if output else ""
    if every == bool(game_ids):
        raise CompanionError(
            "Give either the numbers of some games, as `companion games` lists them, or --all."
        )
    if len(game_ids) != 1 and ending in (".jsonl", ".json") and not as_csv:
        raise CompanionError(f"A record holds one game, so several cannot go in {output}: name a .csv file.")
    with _stored_games() as store:
        if len(game_ids) == 1:
            playthrough = store.load(game_ids[0]).playthrough
            data = sheet_csv(playthrough) if as_csv or ending == ".csv" else record_text(playthrough).encode()
        else:
            entries = (
                store.history()[::-1] if every else [store.entry(each) for each in dict.fromkeys(game_ids)]
            )
            data = games_csv(store, entries)
    damage = {game_id: cause for game_id, cause in store.damage.items() if every or game_id in game_ids}
    if output is None:
        sys.stdout.buffer.write(data)
    elif damage and output.is_file():
        raise CompanionError(f"{DamagedGame(damage)} {output} may hold more of it, and is left as it is.")
    else:
        with CompanionError.writing(output):
            write_whole(output, data)
    if damage:
        raise CompanionError(f"{DamagedGame(damage)} {REMEDY}")


@contextmanager
def _stored_games() -> Iterator["Store"]:
    from companion.data.store import DamagedStore, NewerStore
    from companion.data.store.opening import open_games

    try:
        with closing(open_games(GAMES.home())) as store:
            yield store
    except DamagedStore as error:
        raise CompanionError(f"{error} {REMEDY}") from error
    except NewerStore as error:
        if error.doubtful:
            raise CompanionError(
                f"{error} If none was ever here, run `companion recover --not-newer`."
            ) from error
        raise


def _facts(entry: "Entry") -> dict[str, object]:
    facts = {"id": entry.id, "game": entry.game, "started": entry.started, "over": entry.over}
    seats = {"players": entry.names, "scores": entry.scores, "winners": entry.winners}
    return {**facts, **seats, **({"damage": entry.damage} if entry.damage else {})}


def _line(entry: "Entry") -> str:
    from companion.rules.words import listed

    scores = ", ".join(f"{name} {score}" for name, score in zip(entry.names, entry.scores, strict=True))
    outcome = f"won by {listed(entry.names[seat] for seat in entry.winners)}" if entry.over else "unfinished"
    damage = f"; damaged. {entry.damage}" if entry.damage else ""
    return f"{entry.id:>5}  {entry.started[:10]:10}  {entry.game:<10}  {scores}; {outcome}{damage}"
