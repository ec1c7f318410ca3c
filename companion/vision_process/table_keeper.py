"""Holds the table's set-up while the app runs, and saves each change to it."""

from msgspec.structs import replace

from companion.data.home import Home
from companion.data.table_set_up import TableSetUp, load_table, save_table
from companion.errors import CompanionError
from vision.view import TableView

OTHER_SIZE = 0.04
"""How far a measured card size must be from the stored one to be worth a write."""


class TableKeeper:
    """Holds the table's set-up, and saves it when it changes.

    A given `table` is never saved.
    """

    def __init__(self, home: Home, table: TableSetUp | None) -> None:
        self._home, self._saves = home, table is None
        self.table, self.notice = load_table(home) if table is None else (table, None)

    def keep(self, table: TableSetUp) -> None:
        """If it cannot be saved, `notice` says why."""
        self.table = table
        if self._saves:
            try:
                save_table(self._home, table)
                self.notice = None
            except CompanionError as error:
                self.notice = str(error)

    def learn_from(self, view: TableView, pack: str | None) -> None:
        """Keep what the cards have shown of the table's shape and their own size, for the next run."""
        table = self.table
        if view.aspect_measured:
            table = replace(table, aspect=round(view.aspect, 4))
        if pack and view.card_size and view.card_size < 1:
            stored = table.card_sizes.get(pack, 0.0)
            if abs(view.card_size - stored) > OTHER_SIZE * view.card_size:
                table = replace(table, card_sizes=table.card_sizes | {pack: round(view.card_size, 5)})
        if table != self.table:
            self.keep(table)
