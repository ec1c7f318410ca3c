"""Counts a pack's cards, a batch at a time."""

from functools import partial

from companion.packs import Pack
from companion.packs.checking import Batch, PackCheck
from companion.rules.words import counted, listed
from companion.ui.camera.live import LivePicture
from companion.ui.host import Host
from companion.ui.kit import load_layout
from companion.ui.packs.base import PackScreen
from companion.ui.packs.findings import FindingsPage
from vision.facts import Card, Picture
from vision.view import TableCard

MOST_NAMED = 3
"""Unsure cards that fit in the note."""


class CheckPage(PackScreen):
    def __init__(self, shell: Host, pack: Pack) -> None:
        super().__init__(shell, pack)
        self.pack_check = PackCheck(pack)
        self.ids.live.add_widget(LivePicture(vision=shell.vision, flat=True))
        shell.vision.watch(pack.faces, pack.name)

    def left(self) -> None:
        self.shell.vision.idle()

    def draw(self) -> None:
        batches = self.pack_check.batches
        self.title = f"Check {self.pack.label}"
        self.ids.tally.text = f"{self.pack_check.present} of {self.pack.description.cards}"
        first = "Spread as many cards as fit, face up and apart. The rest can follow in more batches."
        self.ids.news.text = self._news(batches[-1]) if batches else first
        self.ids.undo.disabled = self.ids.finish.disabled = not batches

    def _news(self, batch: Batch) -> str:
        lines = [f"{counted(len(batch.counted), 'more card')} counted."]
        if unsure := [self.pack.title(face) for face in batch.unsure]:
            which = listed(unsure) if len(unsure) <= MOST_NAMED else counted(len(unsure), "card")
            lines.append(f"Not sure of {which}: move only those, and count again.")
        if batch.face_down:
            lines.append(f"{counted(batch.face_down, 'card')} face down.")
        if batch.strangers:
            lines.append(f"{counted(batch.strangers, 'card')} that this pack does not know.")
        if len(lines) == 1:
            lines.append(
                "Put these aside and spread the next." if self.pack_check.missing else "That is all of them."
            )
        return "\n".join(lines)

    def count(self) -> None:
        def read(table: Picture) -> None:
            self.busy = True
            self.shell.vision.read_table(self.from_camera(partial(add, table)))

        def add(table: Picture, lying: tuple[TableCard, ...]) -> None:
            cards = [_in_pixels(each, table) for each in lying]
            self.work(partial(self.pack_check.add, cards, table), lambda _: self.draw())

        self.photograph(read)

    def undo(self) -> None:
        if not self.busy:
            self.pack_check.undo()
            self.draw()

    def finish(self) -> None:
        if not self.busy:
            self.shell.show(FindingsPage(self.shell, self.pack_check))


def _in_pixels(lying: TableCard, table: Picture) -> Card:
    height, width = table.shape[:2]
    a, b, c, d = ((x * width, y * height) for x, y in lying.corners)
    return Card(lying.face, lying.sure, (a, b, c, d))


load_layout(__file__)
