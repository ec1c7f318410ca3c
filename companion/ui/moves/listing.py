"""The game in sentences."""

from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, StringProperty

from companion.rules.words import sentence
from companion.ui.kit import Ask, Button, CardArt, Tile, load_layout
from companion.ui.match_page import MatchPage
from companion.ui.moves.editor import MoveEditor


class MoveRow(Tile):
    number = NumericProperty(0)
    words = StringProperty()
    remark = StringProperty()
    aside = BooleanProperty(False)


class MovesPage(MatchPage):
    """The newest move comes first."""

    def refresh(self) -> None:
        moves = len(self.match.course.moves)
        self.ids.undo.disabled, self.ids.redo.disabled = not self.match.can_undo, not self.match.can_redo
        aside = sum(move.aside for move in self.match.course.moves)
        self.title = f"Moves ({aside} set aside)" if aside else "Moves" if moves else "No moves yet"
        self.ids.moves.show(moves, lambda numbers: [self._row(moves - 1 - number) for number in numbers])

    def step(self, forward: bool) -> None:
        (self.match.redo if forward else self.match.undo)()
        self.refresh()

    def add(self) -> None:
        self._edit(len(self.match.course.moves), len(self.match.course.moves))

    def _row(self, index: int) -> MoveRow:
        course, move = self.match.course, self.match.course.moves[index]
        told, remark = course.told(index, self.pack.title), str(move.by or "")
        if move.aside:
            refusal = course.until(index).refusal(move)
            remark = f"Set aside. {sentence(refusal.sentence(self.pack.title)) if refusal else ''}"
        row = MoveRow(number=index + 1, words=told.sentence, remark=remark, aside=move.aside)
        row.act = partial(self._ask_about, index, told.sentence)
        for face in told.faces:
            row.ids.cards.add_widget(CardArt(source=self.pack.picture(face)))
        return row

    def _ask_about(self, index: int, words: str) -> None:
        buttons = [
            Button(text="Change it", act=partial(self._edit, index, index + 1)),
            Button(text="Remove it", act=partial(self._edit, index, index + 1, remove=True)),
            Button(text="Put one before it", act=partial(self._edit, index, index)),
            Button(text="Close", kind="main"),
        ]
        self.shell.pop_up(Ask(f"Move {index + 1}", words, buttons))

    def _edit(self, start: int, stop: int, remove: bool = False) -> None:
        self.shell.show(MoveEditor(self.shell, self.match, start, stop, remove))


load_layout(__file__)
