"""Score sheets, for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from companion.data.store import DamagedGame, Entry, Store
from companion.rules.playthrough import AnyPlaythrough

MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
NOT_KEPT_AS_TEXT = re.compile(
    rf"^[=+\-@'#＝＋－＠]|^[.(£$€]?\d|^(true|false)$|^({MONTHS})[a-z]*[ ./-]*\d", re.IGNORECASE
)
COLUMNS = "Game", "Date", "Title", "Finished", "Seat", "Player", "Score", "Winner"
"""Of a sheet of several games. Those of each game's own sheet follow."""

Row = dict[str, object]


def sheet_csv(playthrough: AnyPlaythrough) -> bytes:
    """A row for each player."""
    rows = _players(playthrough)
    return _csv(rows[0], rows)


def games_csv(store: Store, entries: Iterable[Entry]) -> bytes:
    """A row for each player of each game. A damaged game gives what can be read, and is marked."""
    rows: list[Row] = []
    for entry in entries:
        game: Row = {"Game": entry.id, "Date": entry.started[:10], "Title": entry.title}
        try:
            playthrough = store.load(entry.id).playthrough
        except DamagedGame:
            players: list[Row] = [{}]
        else:
            game["Finished"] = _yes_or_no(playthrough.state.over)
            scores = zip(_players(playthrough), playthrough.state.scores, strict=True)
            players = [row | {"Score": score} for row, score in scores]
        if damage := store.damage.get(entry.id, entry.damage):
            game["Damage"] = damage
        rows += (game | player for player in players)
    others = {label for row in rows for label in row}.difference(COLUMNS)
    # Hand 2 comes before Hand 10.
    return _csv([*COLUMNS, *sorted(others, key=lambda label: (label.split()[0], len(label), label))], rows)


def _players(playthrough: AnyPlaythrough) -> list[Row]:
    sheet, state = playthrough.rules.sheet(playthrough.states), playthrough.state
    return [
        {"Seat": seat + 1, "Player": _as_text(name)}
        | {label: numbers[seat] for label, numbers in sheet.rows}
        | {"Winner": _yes_or_no(seat in state.winners)}
        for seat, name in enumerate(state.names)
    ]


def _csv(columns: Iterable[str], rows: list[Row]) -> bytes:
    """The byte-order mark is what makes Excel read accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"


def _as_text(name: str) -> str:
    # Where the list separator is a semicolon, one in a name would begin a cell of its own.
    name = re.sub(r";(?=\s*[=+\-@])", ";'", name)
    return f"'{name}" if NOT_KEPT_AS_TEXT.match(name) else name
