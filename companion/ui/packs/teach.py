"""Asks for cards by name, and takes their picture."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.properties import StringProperty

from companion.packs import Pack
from companion.packs.capture import Capture
from companion.packs.teaching import IN_A_ROW, TeachingBatch, batches_to_teach
from companion.rules.words import counted
from companion.ui.camera.live import LivePicture
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, Panel, fill, load_layout
from companion.ui.packs.base import PackScreen
from companion.ui.packs.review import ReviewPage
from vision.facts import BACK, Picture


class TeachPlace(Panel):
    text = StringProperty()


class TeachPage(PackScreen):
    """Goes through all that is untaught, or through `only`."""

    def __init__(
        self,
        shell: Host,
        pack: Pack,
        only: TeachingBatch | None = None,
        on_taught: Callable[[Pack], object] | None = None,
    ) -> None:
        super().__init__(shell, pack)
        self._on_taught = on_taught
        self._only, self._put_off = only, set[str]()
        self._bare: Picture | None = None
        self._quarters = 0
        self.ids.live.add_widget(LivePicture(vision=shell.vision, flat=True))
        if only is None:
            later = Button(text="Skip these", act=self._skip, size_hint_x=None, width=dp(130))
            self.ids.actions.add_widget(later)
        shell.vision.idle()

    @property
    def _lessons(self) -> list[TeachingBatch]:
        return [self._only] if self._only else batches_to_teach(self.pack, self._put_off)

    def draw(self) -> None:
        batch, left = self._lessons[0], sum(len(each.faces) for each in self._lessons)
        count = len(batch.faces)
        self.title = (
            f"Lay out {self.pack.title(batch.section or batch.faces[0])}"
            if batch.section or len(set(batch.faces)) == 1
            else f"Lay out these {count} cards"
        )
        how = (
            "In this order, with a finger’s gap between them."
            if count > 1
            else "Anywhere, with nothing near it."
        )
        if batch.section:
            word = self.pack.description.group_word
            how = f"A {word} to a column, with gaps. If yours are others, lay those and rename them later."
        self.ids.how.text = how
        self.ids.left.text = "" if self._only else f"{counted(left, 'card')} to go"
        self.ids.places.cols = min(count, IN_A_ROW)
        self.ids.places.height = dp(96) * -(-count // IN_A_ROW)
        fill(self.ids.places, [TeachPlace(text=self._asked_as(face)) for face in batch.faces])

    def _asked_as(self, face: str) -> str:
        return "Any card, face down" if face == BACK else self.pack.title(face)

    def take(self) -> None:
        batch = self._lessons[0]

        def find(table: Picture) -> None:
            self.work(
                partial(Capture, self.pack, batch, table, bare=self._bare, quarters=self._quarters), review
            )

        def review(capture: Capture) -> None:
            self.shell.show(ReviewPage(self.shell, capture, partial(self._kept, capture)))

        def metered(_result: object) -> None:
            self.busy = False
            if self.shell.screen is self:
                self.photograph(find)

        # A card's back may have no white on it to meter by.
        if batch.faces == (BACK,):
            self.photograph(find)
        elif not self.busy:
            self.busy = True
            self.shell.vision.meter(metered)

    def ask_for_bare_table(self) -> None:
        def keep(table: Picture) -> None:
            self._bare = table
            self.shell.notify("The camera knows the cloth now. Lay the cards out.")

        detail = (
            "On a patterned or pale cloth, cards are found better if the camera has seen it without them."
        )
        buttons = [
            Button(text="Cancel"),
            Button(text="It is clear", kind="main", act=lambda: self.photograph(keep)),
        ]
        self.shell.pop_up(Ask("Clear the table", detail, buttons))

    def _skip(self) -> None:
        if not self.busy:
            self._put_off.update(self._lessons[0].faces)
            self._go_on()

    def _kept(self, capture: Capture, pack: Pack) -> None:
        self.pack, self._quarters = pack, capture.quarters
        self.shell.peripherals.sound.play("score")
        if self._on_taught:
            self._on_taught(pack)
        self._go_on()

    def _go_on(self) -> None:
        shell = self.shell
        if self._lessons and not self._only:
            shell.back(to=self)
            self.draw()
            return
        shell.back(to=shell.screens[shell.screens.index(self) - 1])
        if not self._only and not batches_to_teach(self.pack):
            shell.store.remember(f"pack:{self.pack.game}", self.pack.name)
            shell.notify(f"{self.pack.label} is ready, and New game will use it.")


load_layout(__file__)
