"""What the pages about one pack have in common."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from kivy.properties import BooleanProperty, ColorProperty, ObjectProperty, StringProperty

from companion.packs import Pack
from companion.packs.finding import read_pack
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.kit import Ask, Page, Tile, load_layout

if TYPE_CHECKING:
    from vision.facts import Picture

T = TypeVar("T")


class PackCardTile(Tile):
    """A card's picture over its name, with a word on a ribbon when something is amiss."""

    picture = ObjectProperty(None, allownone=True)
    text = StringProperty()
    ribbon = StringProperty()
    ribbon_colour = ColorProperty(theme.BERRY)
    faded = BooleanProperty(False)


class PackScreen(Page):
    busy = BooleanProperty(False)
    """While the camera or a job is being waited for, and the page takes no second order."""

    def __init__(self, shell: Host, pack: Pack) -> None:
        self.pack = pack
        super().__init__(shell)

    def refresh(self) -> None:
        self.pack = read_pack(self.pack.folder, self.pack.shelf)
        self.draw()

    def draw(self) -> None:
        raise NotImplementedError

    def changed(self, pack: Pack) -> None:
        self.pack = pack
        self.draw()

    def work(self, job: Callable[[], T], then: Callable[[T], object]) -> None:
        """Run a slow job. `then` is dropped if the page has been left meanwhile."""

        def attempt() -> T | Exception:
            try:
                return job()
            except Exception as error:
                return error

        def finish(outcome: T | Exception) -> None:
            self.busy = False
            if isinstance(outcome, Exception):
                raise outcome
            if self.shell.screen is self:
                then(outcome)

        self.busy = True
        self.shell.in_background(attempt, finish)

    def photograph(self, then: Callable[["Picture"], object]) -> None:
        if not self.busy:
            self.busy = True
            self.shell.vision.snapshot(self.from_camera(then))

    def from_camera(self, then: Callable[[T], object]) -> Callable[[T | None], None]:
        def answered(answer: T | None) -> None:
            self.busy = False
            if self.shell.screen is not self:
                return
            if answer is None:
                self.shell.pop_up(
                    Ask("The camera gave no picture", self.shell.vision.reason or "Please try again.")
                )
            else:
                then(answer)

        return answered


load_layout(__file__)
