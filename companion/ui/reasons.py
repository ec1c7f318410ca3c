"""Why a score is what it is."""

from collections.abc import Sequence
from pathlib import Path

from kivy.properties import ObjectProperty

from companion.data.match import AnyMatch
from companion.rules.moves import Clause, Seat
from companion.ui.game_ui import Reason
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, Tile, load_layout
from companion.ui.match_page import MatchPage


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

    def __init__(self, shell: Host, match: AnyMatch, seat: Seat | None = None) -> None:
        super().__init__(shell, match)
        self._seat = seat

    def refresh(self) -> None:
        whose = "Ledger of" if self._seat is None else f"{self.match.state.names[self._seat]}'s"
        self.title = f"{whose} {self.game_ui.ledger_of(self.match.state)}"
        every = self.game_ui.reasons(self.match.playthrough, self.pack)
        reasons = [reason for reason in reversed(every) if self._seat in (None, reason.seat)]
        self.ids.note.text = "Tap a line to see its rule" if reasons else "Nothing has been scored yet"
        self.ids.lines.show(len(reasons), lambda numbers: [self._row(reasons[number]) for number in numbers])

    def _row(self, reason: Reason) -> ReasonRow:
        heading = f"{reason.words}: {reason.signed}"
        return ReasonRow(reason=reason, act=lambda: self.shell.pop_up(explain(heading, reason.clause)))


load_layout(__file__)
