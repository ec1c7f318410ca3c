"""The game in sentences."""

from functools import partial
from itertools import groupby

from kivy.properties import BooleanProperty, NumericProperty, StringProperty

from companion.data.match import AnyMatch
from companion.rules.moves import Pass, Titles
from companion.rules.words import sentence
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, CardArt, Tile, load_layout
from companion.ui.match_page import MatchPage
from companion.ui.moves.editor import MoveEditor
from companion.ui.moves.latest import INFERRED, passes_in_words


class MoveRow(Tile):
    number = NumericProperty(0)
    words = StringProperty()
    remark = StringProperty()
    aside = BooleanProperty(False)
    inferred = BooleanProperty(False)


class MovesPage(MatchPage):
    """The newest move comes first. A run of passes is one row, until it is tapped."""

    _unfolded: frozenset[int] = frozenset()

    def refresh(self) -> None:
        moves = len(self.match.playthrough.moves)
        self.ids.undo.disabled, self.ids.redo.disabled = not self.match.can_undo, not self.match.can_redo
        aside = sum(move.aside for move in self.match.playthrough.moves)
        self.title = f"Moves ({aside} set aside)" if aside else "Moves" if moves else "No moves yet"
        rows = self._runs()[::-1]
        self.ids.moves.show(len(rows), lambda numbers: [self._row(rows[number]) for number in numbers])

    def step(self, forward: bool) -> None:
        (self.match.redo if forward else self.match.undo)()
        self.refresh()

    def add(self) -> None:
        end = len(self.match.playthrough.moves)
        self.shell.show(MoveEditor(self.shell, self.match, end, end, remove=False))

    def _runs(self) -> list[list[int]]:
        moves = self.match.playthrough.moves

        def kind(index: int) -> int:
            folds = isinstance(moves[index], Pass) and not moves[index].aside and index not in self._unfolded
            return -1 if folds else index

        return [list(run) for _, run in groupby(range(len(moves)), key=kind)]

    def _folded(self, run: list[int]) -> MoveRow:
        def unfold() -> None:
            self._unfolded |= set(run)
            self.refresh()

        playthrough = self.match.playthrough
        row = MoveRow(
            number=run[-1] + 1, words=passes_in_words(playthrough, run), remark="tap to open", act=unfold
        )
        row.inferred = all(playthrough.moves[index].inferred for index in run)
        return row

    def _row(self, run: list[int]) -> MoveRow:
        if len(run) > 1:
            return self._folded(run)
        [index] = run
        playthrough, move = self.match.playthrough, self.match.playthrough.moves[index]
        told, remark = (
            playthrough.told(index, self.pack.title),
            INFERRED if move.inferred else str(move.by or ""),
        )
        if move.aside:
            refusal = playthrough.until(index).refusal(move)
            remark = f"Set aside. {sentence(refusal.sentence(self.pack.title)) if refusal else ''}"
        row = MoveRow(number=index + 1, words=told.sentence, remark=remark, aside=move.aside)
        row.inferred = move.inferred
        row.act = partial(ask_about_move, self.shell, self.match, index, self.pack.title)
        for face in told.faces:
            row.ids.cards.add_widget(CardArt(source=self.pack.picture(face)))
        return row


def ask_about_move(shell: Host, match: AnyMatch, index: int, title: Titles, *others: Button) -> None:
    def edit(stop: int, remove: bool = False) -> None:
        shell.show(MoveEditor(shell, match, index, stop, remove))

    at_the_table = (
        shell.controller.table.shortcuts(index)
        if shell.controller and shell.controller.match is match
        else []
    )
    buttons = [
        *at_the_table,
        Button(text="Change it", act=partial(edit, index + 1)),
        Button(text="Remove it", act=partial(edit, index + 1, remove=True)),
        Button(text="Put one before it", act=partial(edit, index)),
        *others,
        Button(text="Close", kind="main"),
    ]
    words = match.playthrough.told(index, title).sentence
    if match.playthrough.moves[index].inferred:
        words += "\nThe camera worked this out from what it saw."
    shell.pop_up(Ask(f"Move {index + 1}", words, buttons))


load_layout(__file__)
