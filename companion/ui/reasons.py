"""Why a score is what it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kivy.properties import ObjectProperty

from companion.match import Match
from companion.rules.moves import Clause, Seat
from companion.ui.kit import Ask, Button, Tile, load_layout
from companion.ui.match_page import MatchPage
from companion.ui.shell import Shell


@dataclass(frozen=True, slots=True)
class Reason:
    """One line of a ledger."""

    seat: Seat
    words: str
    amount: int
    clause: Clause
    picture: Path | None = None

    @property
    def signed(self) -> str:
        return f"{self.amount:+}".replace("-", "−")


def explain(
    heading: str,
    clause: Clause,
    pictures: Sequence[Path] = (),
    buttons: Sequence[Button] = (),
    *,
    landscape: bool = False,
) -> Ask:
    detail = f"{clause.number.capitalize()}: {clause.text}"
    if clause.ruling:
        detail += f"\n\nOur ruling: {clause.ruling}"
    return Ask(heading, detail, buttons, pictures, landscape=landscape)


class ReasonRow(Tile):
    reason = ObjectProperty(None)


class ReasonsPage(MatchPage):
    """Every point or counter, of one seat or of all, the newest first. A tap shows its rule."""

    def __init__(self, shell: Shell, match: Match[Any], seat: Seat | None = None) -> None:
        super().__init__(shell, match)
        self._seat = seat

    def refresh(self) -> None:
        whose = "Ledger of" if self._seat is None else f"{self.match.state.names[self._seat]}'s"
        self.title = f"{whose} {self.looks.ledger_of(self.match.state)}"
        every = self.looks.reasons(self.match.course, self.pack)
        reasons = [reason for reason in reversed(every) if self._seat in (None, reason.seat)]
        self.ids.note.text = "Tap a line to see its rule" if reasons else "Nothing has been scored yet"
        self.ids.lines.show(len(reasons), lambda numbers: [self._row(reasons[number]) for number in numbers])

    def _row(self, reason: Reason) -> ReasonRow:
        heading = f"{reason.words}: {reason.signed}"
        return ReasonRow(reason=reason, act=lambda: self.shell.pop_up(explain(heading, reason.clause)))


load_layout(__file__)
