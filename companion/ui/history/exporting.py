"""Picking games for one sheet of scores, and saving it."""

from functools import partial

from companion.data.home import STICK_FOLDER
from companion.data.store import Entry
from companion.device.saving import save_sheet
from companion.device.stick import Stick
from companion.rules.words import counted
from companion.ui import theme
from companion.ui.history.rows import HistoryRow, game_row
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, Page, load_layout
from companion.ui.waiting import wait_for
from companion.ui.with_stick import with_stick

SAVING = "Saving the sheet…"


class ExportPage(Page):
    def __init__(self, shell: Host) -> None:
        super().__init__(shell, title="Tap games for a spreadsheet")
        self._picked: set[int] = set()
        self._save = Button(kind="main", act=self._ask_where, size_hint_x=None, width="220dp")
        self.ids.actions.add_widget(self._save)

    def refresh(self) -> None:
        store = self.shell.store
        self._save.text = f"Save {counted(len(self._picked), 'game')}" if self._picked else "Save every game"
        self.ids.rows.show(
            store.count(), lambda rows: list(map(self._row, store.history(len(rows), rows.start)))
        )

    def _row(self, entry: Entry) -> HistoryRow:
        def toggle() -> None:
            self._picked ^= {entry.id}
            self.refresh()

        row = game_row(entry, toggle)
        row.mark, row.ticked = None, entry.id in self._picked
        row.fill = theme.GLOW if row.ticked else theme.CREAM
        return row

    def _ask_where(self) -> None:
        shell, save = self.shell, partial(save_sheet, self.shell.home, self._picked)

        def here() -> str:
            return f"It is {save(shell.home.root / 'sheets')}."

        def on(stick: Stick) -> str:
            return (
                f"It is {STICK_FOLDER}/{save(stick.folder).name} on the stick, which can be pulled out now."
            )

        buttons = [
            Button(text="Cancel"),
            Button(text="On this computer", act=partial(wait_for, shell, SAVING, here, self._saved, note="")),
            Button(
                text="On a USB stick", kind="main", act=partial(with_stick, shell, SAVING, on, self._saved)
            ),
        ]
        shell.pop_up(Ask("Where shall the sheet go?", "It has a row for each player of each game.", buttons))

    def _saved(self, where: str) -> None:
        self.back()
        self.shell.pop_up(Ask("The sheet is saved", where))


load_layout(__file__)
