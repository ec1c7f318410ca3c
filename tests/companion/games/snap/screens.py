from functools import partial

from companion.ui.game_ui import GameUi, Lesson
from companion.ui.host import Screens
from companion.ui.kit import Button
from companion.ui.table_screen import TableScreen
from tests.companion.games.snap.rules import WINNING, Snap

LESSON = Lesson.of("Snap", (), WINNING)


class SnapTable(TableScreen):
    def __init__(self, shell, controller):
        super().__init__(shell, controller)
        for seat, name in enumerate(self.match.state.names):
            self.add_widget(Button(text=f"Snap for {name}", act=partial(self.propose, Snap(seat))))


SCREENS = Screens(
    GameUi(
        blurb="Be the quickest.",
        cover=(),
        dealing=lambda state, pack: LESSON,
        lessons=lambda state, pack: [LESSON],
        reasons=lambda playthrough, pack: [],
        remark=lambda state, seat: "",
        parting_words=lambda match, pack: "",
        move_titles={Snap: "A snap"},
        offers=lambda state, field: [],
        demos={},
        ledger_of=lambda state: "piles",
    ),
    SnapTable,
)
