"""Every game, and every player."""

from collections import Counter
from datetime import datetime, timedelta
from functools import partial

from companion.data.match import Match
from companion.data.store import DamagedGame, Entry, Store
from companion.data.store.players import listed_players
from companion.rules.moves import player_of
from companion.rules.words import counted
from companion.ui import theme
from companion.ui.history.rows import HistoryRow, game_row
from companion.ui.history.sheet import SheetPage
from companion.ui.host import Host
from companion.ui.kit import Button, Chooser, Page, load_layout
from companion.ui.player_page import PlayerPage, feats
from companion.ui.portraits import portrait

TONIGHT = timedelta(hours=10)
MOST_TONIGHT = 40
RECENT = 24
"""Players who are listed though they have yet to finish a game."""


class HistoryPage(Page):
    def __init__(self, shell: Host) -> None:
        super().__init__(shell)
        self._tab = "games"
        tabs = {"games": "Games", "players": "Players"}
        self._export = Button(
            text="Export", icon="usb", act=self._open_export, size_hint_x=None, width="140dp"
        )
        self.ids.actions.add_widget(self._export)
        self.ids.actions.add_widget(Chooser(tabs, self._tab, self._choose, size_hint_x=None, width="260dp"))

    def refresh(self) -> None:
        store = self.shell.store
        self.ids.tally.text, self._export.disabled = _tally(store), not store.history(1)
        if self._tab == "games":
            count = store.count()
            self.title = (
                f"History: {count:,} {'game' if count == 1 else 'games'}" if count else "No games yet"
            )
            self.ids.rows.show(
                count, lambda rows: [self._game(each) for each in store.history(len(rows), rows.start)]
            )
        else:
            known = {player_of(name): name for name in (*store.players(), *store.recent_players(RECENT))}
            names = listed_players(store, known.values())
            self.title = "Players" if names else "No players yet"
            self.ids.rows.show(len(names), lambda rows: [self._player(names[row]) for row in rows])

    def _choose(self, tab: str) -> None:
        self._tab, self.ids.rows.page = tab, 0
        self.refresh()

    def _open_export(self) -> None:
        # Saving brings the PDF library with it, which History itself should not wait for.
        from companion.ui.history.exporting import ExportPage

        self.shell.show(ExportPage(self.shell))

    def _game(self, entry: Entry) -> HistoryRow:
        return game_row(entry, partial(self._open, entry.id))

    def _player(self, name: str) -> HistoryRow:
        records = self.shell.store.record_of(name)
        games, wins = sum(each.games for each in records), sum(each.wins for each in records)
        return HistoryRow(
            heading=name,
            subheading=f"{counted(games, 'game')}, {counted(wins, 'win')}",
            words="\n".join(map(partial(feats, self.shell.games.rules), records)),
            mark=theme.picture("crown") if wins else None,
            portrait=portrait(self.shell, name),
            act=lambda: self.shell.show(PlayerPage(self.shell, name)),
        )

    def _open(self, game_id: int) -> None:
        shell = self.shell
        try:
            shell.show(SheetPage(shell, Match(shell.store, game_id, shell.clock)))
        finally:
            # Reading it may be what finds the damage.
            if shell.screen is self:
                self.refresh()
        if cause := shell.store.damage.get(game_id):
            raise DamagedGame({game_id: cause})


def _tally(store: Store) -> str:
    """The wins in the games that began this evening."""
    since = (datetime.now() - TONIGHT).isoformat()
    games = [entry for entry in store.history(MOST_TONIGHT) if entry.started >= since]
    games = [entry for entry in games if entry.over and any(entry.scores)]
    names = {player_of(name): name for entry in games for name in entry.names}
    wins = Counter(player_of(entry.names[seat]) for entry in games for seat in entry.winners)
    tally = ", ".join(
        f"{names[who]} {wins[who]}" for who in sorted(names, key=lambda who: -wins[who]) if wins[who]
    )
    return f"Wins tonight, in {counted(len(games), 'game')}: {tally}" if games else ""


load_layout(__file__)
