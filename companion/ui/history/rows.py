"""One line of History: a game or a player."""

from collections.abc import Callable
from datetime import datetime

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion.data.store import Entry
from companion.rules.words import listed
from companion.ui import theme
from companion.ui.kit import Tile, load_layout


class HistoryRow(Tile):
    heading = StringProperty()
    subheading = StringProperty()
    words = StringProperty()
    mark = ObjectProperty(None, allownone=True)
    portrait = ObjectProperty(None, allownone=True)
    damaged = BooleanProperty(False)
    ticked = BooleanProperty(False)


def game_row(entry: Entry, act: Callable[[], object]) -> HistoryRow:
    day = datetime.fromisoformat(entry.started) if entry.started else None
    ranked = sorted(zip(entry.names, entry.scores, strict=True), key=lambda each: -each[1])
    scores = ", ".join(f"{name} {score}" for name, score in ranked)
    outcome = f"Won by {listed(entry.names[seat] for seat in entry.winners)}" if entry.over else "Unfinished"
    return HistoryRow(
        name=f"Game {entry.id}",
        heading=entry.title,
        subheading=f"{day.day} {day:%B %Y}" if day else "",
        words=f"{entry.damage or outcome}\n{scores}".strip(),
        mark=None if entry.damage else theme.picture("crown" if entry.over else "star"),
        damaged=bool(entry.damage),
        act=act,
    )


load_layout(__file__)
