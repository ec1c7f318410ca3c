"""Printing our cards in place of lost ones."""

from collections.abc import Mapping
from pathlib import Path

from companion.device.stick import FOLDER, Stick
from companion.packs import Pack
from companion.packs.changes import writing
from companion.printing import Paper
from companion.printing.replacements import accept_replacements, write_replacements
from companion.rules.words import counted
from companion.ui.host import Host
from companion.ui.kit import Ask, CardArt, Chooser, Stepper, fill, load_layout
from companion.ui.packs.base import PackScreen

SIDES = range(25, 191)
"""Millimetres that can be printed."""


class ReplacementsPage(PackScreen):
    def __init__(self, shell: Host, pack: Pack, copies: Mapping[str, int]) -> None:
        super().__init__(shell, pack)
        self._copies, self._paper = dict(copies), Paper.A4
        self._size = [round(side) for side in pack.manifest.size_mm]
        papers = {paper: paper.title() for paper in Paper}
        self.ids.paper.add_widget(Chooser(papers, self._paper, lambda paper: setattr(self, "_paper", paper)))

    def draw(self) -> None:
        cards = [face for face, count in self._copies.items() for _ in range(count)]
        self.title = f"Print {counted(len(cards), 'replacement')}"
        self.ids.cards.aspect = self.aspect
        fill(self.ids.cards, [CardArt(source=self.pack.our_picture(face)) for face in cards])
        self.ids.short.text, self.ids.long.text = (f"{side} mm" for side in self._size)

    def back(self) -> None:
        """Not while it is saving, or the page before would show the pack as it was."""
        if not self.busy:
            super().back()

    def measure(self, side: int) -> None:
        def keep(millimetres: int) -> None:
            self._size[side] = millimetres
            self.draw()

        prompt = f"The {('short', 'long')[side]} side, in millimetres"
        self.shell.pop_up(Stepper(prompt, self._size[side], SIDES, keep))

    def save_on_stick(self) -> None:
        def save() -> str:
            with Stick.mounted() as stick:
                name = self._write(stick.folder / "print").name
            return f"It is {FOLDER}/print/{name} on the stick, which can be pulled out now."

        self.work(save, self._saved)

    def save_here(self) -> None:
        self.work(lambda: f"It is {self._write(self.shell.home.root / 'print')}.", self._saved)

    def _write(self, folder: Path) -> Path:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
        return write_replacements(
            self.pack, self._copies, (self._size[0], self._size[1]), folder, self._paper
        )

    def _saved(self, where: str) -> None:
        accept_replacements(self.pack, self._copies, (self._size[0], self._size[1]))
        self.back()
        advice = "Print it at actual size. Sleeves with plain backs hide which cards are new."
        self.shell.pop_up(Ask("The PDF is saved", f"{where}\n{advice}"))


load_layout(__file__)
