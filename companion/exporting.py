"""A game's score sheet, for a spreadsheet."""

import csv
import io
import re

from companion.rules.course import AnyCourse

MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
NOT_KEPT_AS_TEXT = re.compile(
    rf"^[=+\-@'#＝＋－＠]|^[.(£$€]?\d|^(true|false)$|^({MONTHS})[a-z]*[ ./-]*\d", re.IGNORECASE
)


def sheet_csv(course: AnyCourse) -> bytes:
    """A row for each player. The byte-order mark is what makes Excel read accents."""
    sheet, state = course.rules.sheet(course.states), course.state
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Seat", "Player", *(label for label, _ in sheet.rows), "Winner"])
    for seat, name in enumerate(state.names):
        numbers = [row[seat] for _, row in sheet.rows]
        writer.writerow([seat + 1, _as_text(name), *numbers, "yes" if seat in state.winners else "no"])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    # Where the list separator is a semicolon, one in a name would begin a cell of its own.
    name = re.sub(r";(?=\s*[=+\-@])", ";'", name)
    return f"'{name}" if NOT_KEPT_AS_TEXT.match(name) else name
