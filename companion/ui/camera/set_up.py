"""Setting up the table, a step at a time. Each step is kept as it is left, so any may be the last."""

from typing import TYPE_CHECKING

from kivy.properties import NumericProperty
from msgspec.structs import replace

from companion.ui.camera.steps import CardStep, CornersStep, LightsStep, PoolStep, SeatsStep, Step, usual_pack
from companion.ui.kit import Button, Page, fill, load_layout

if TYPE_CHECKING:
    from companion.ui.shell import Shell

USUAL_PLAYERS = 4


class SetUpPage(Page):
    number = NumericProperty(0)
    count = NumericProperty(1)

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.eye, self.pack = shell.eye, usual_pack(shell)
        self.names: tuple[str, ...] = shell.flow.match.state.names if shell.flow else ()
        self.players = len(self.names) or USUAL_PLAYERS
        self._told: str | None = None
        self._kinds: list[type[Step]] = [CornersStep, CardStep, SeatsStep, PoolStep]
        if shell.fittings.lights.leds and shell.settings.pins.leds:
            self._kinds.append(LightsStep)
        self.count = len(self._kinds)
        leave = "Close" if self.eye.table.done else "Skip"
        self.ids.actions.add_widget(Button(text=leave, size_hint_x=None, width="96dp", act=self._leave))
        self._begin(0)

    def tick(self, now: float) -> None:
        self.step.tick()
        if self.eye.table_notice != self._told:
            self._told = self.eye.table_notice
            if self._told:
                self.shell.notify(self._told)

    def forward(self) -> None:
        self.step.confirm()
        self._go_to(self.number + 1)

    def back(self) -> None:
        self._go_to(self.number - 1)

    def left(self) -> None:
        self.shell.fittings.lights.try_out(None)
        if not self.shell.flow:
            self.eye.idle()

    def _leave(self) -> None:
        self._go_to(-1)

    def _go_to(self, number: int) -> None:
        if self.shell.screen is not self:
            return
        self.step.keep()
        if 0 <= number < self.count:
            self._begin(number)
            return
        self.eye.set_table(replace(self.eye.table, done=True))
        self.shell.back()
        if number > 0:
            self.shell.notify(self.eye.table_notice or "The table is ready.")

    def _begin(self, number: int) -> None:
        self.number, self.step = number, self._kinds[number](self)
        self.title = self.step.title
        fill(self.ids.frame, [self.step.picture])
        fill(self.ids.side, [self.step])


load_layout(__file__)
