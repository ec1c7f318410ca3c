"""The Camera view: what is seen on the table, and where the pool lies."""

from typing import TYPE_CHECKING

from kivy.properties import BooleanProperty, StringProperty
from msgspec.structs import replace

from companion.eye import EyeState
from companion.ui.camera.arm_marks import ArmMarks
from companion.ui.camera.marks import TablePicture
from companion.ui.camera.steps import usual_pack
from companion.ui.kit import Button, Page, fill, load_layout
from vision.facts import BACK
from vision.view import TableView

if TYPE_CHECKING:
    from companion.ui.shell import Shell


class CameraPage(Page):
    doing = StringProperty()
    warning = StringProperty()
    marking_pool = BooleanProperty(False)

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell, title="Camera")
        self.referees = shell.flow is not None
        self._pack = usual_pack(shell)
        self.picture = TablePicture(eye=shell.eye, title=self._pack.title)
        self.arm_marks = ArmMarks(self.picture)
        self.ids.frame.add_widget(self.picture)
        self._offer_actions()

    def refresh(self) -> None:
        flow, eye = self.shell.flow, self.shell.eye
        if flow:
            names = flow.match.state.names
            seats = eye.table.seats(len(names))
            self.picture.show_seats(seats, names)
            self.arm_marks.set_seats(seats, names)
        else:
            eye.watch(self._pack.faces, self._pack.name)
        if not self.marking_pool:
            self.picture.pool = eye.table.pool

    def tick(self, now: float) -> None:
        eye = self.shell.eye
        view = eye.view
        self.picture.cards = view.cards if view else ()
        self.arm_marks.show(view if self.picture.texture else None, now)
        if self.marking_pool:
            self.doing, self.warning = "Drag across the place where the counters lie.", ""
            return
        self.doing = _summary(view) if view else "Off" if eye.state is EyeState.OFF else "Starting…"
        moved = "The camera has moved: tap Set up." if view and view.camera_moved else ""
        self.warning = moved or next(iter(eye.advice), "") or (eye.reason if eye.description else "")

    def left(self) -> None:
        if not self.shell.flow:
            self.shell.eye.idle()

    def back(self) -> None:
        if self.marking_pool:
            self._keep_pool()
        super().back()

    def on_marking_pool(self, _page: object, marking: bool) -> None:
        self.picture.marking_pool = marking
        self._offer_actions()

    def _offer_actions(self) -> None:
        def button(text: str, **look: object) -> Button:
            return Button(text=text, points=18, size_hint_x=None, width="170dp", **look)

        if self.marking_pool:
            clear = button("No pool", icon="cross", act=lambda: setattr(self.picture, "pool", None))
            fill(self.ids.actions, [clear, button("Done", icon="tick", kind="main", act=self._keep_pool)])
        else:
            mark = button("Mark the pool", icon="pencil", act=lambda: setattr(self, "marking_pool", True))
            fill(
                self.ids.actions,
                [mark, button("Set up", icon="table", act=lambda: self.shell.open("set_up"))],
            )

    def _keep_pool(self) -> None:
        eye, self.marking_pool = self.shell.eye, False
        eye.set_table(replace(eye.table, pool=self.picture.pool))
        if eye.table_notice:
            self.shell.notify(eye.table_notice)


def _summary(view: TableView) -> str:
    cards = sum(card.face != BACK for card in view.cards)
    parts = [view.activity.capitalize(), f"{cards} card{'s' * (cards != 1)}"]
    if view.pool:
        parts.append(f"{view.pool.count} in the pool" if view.pool.sure else "can’t count the pool")
    return " · ".join(parts)


load_layout(__file__)
