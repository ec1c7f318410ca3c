"""The Camera view: what is seen on the table, and where the pool lies."""

from kivy.properties import BooleanProperty, StringProperty
from msgspec.structs import replace

from companion.ui.camera.arm_marks import ArmMarks
from companion.ui.camera.marks import TablePicture
from companion.ui.host import Host
from companion.ui.kit import Button, Page, fill, load_layout
from companion.ui.starting import usual_pack
from companion.vision_process import CameraState
from vision.facts import BACK
from vision.view import TableView


class CameraPage(Page):
    doing = StringProperty()
    warning = StringProperty()
    marking_pool = BooleanProperty(False)

    def __init__(self, shell: Host) -> None:
        super().__init__(shell, title="Camera")
        self.referees = shell.controller is not None
        self._pack = usual_pack(shell)
        self.picture = TablePicture(vision=shell.vision, title=self._pack.title)
        self.arm_marks = ArmMarks(self.picture)
        self.ids.frame.add_widget(self.picture)
        self._offer_actions()

    def refresh(self) -> None:
        controller, vision = self.shell.controller, self.shell.vision
        if controller:
            names = controller.match.state.names
            seats = vision.table.seats(len(names))
            self.picture.show_seats(seats, names)
            self.arm_marks.set_seats(seats, names)
        else:
            vision.watch(self._pack.faces, self._pack.name)
        if not self.marking_pool:
            self.picture.pool = vision.table.pool

    def tick(self, now: float) -> None:
        vision = self.shell.vision
        view = vision.view
        self.picture.cards = view.cards if view else ()
        self.arm_marks.show(view if self.picture.texture else None, now)
        if self.marking_pool:
            self.doing, self.warning = "Drag across the place where the counters lie.", ""
            return
        self.doing = _summary(view) if view else "Off" if vision.state is CameraState.OFF else "Starting…"
        moved = "The camera has moved: tap Set up." if view and view.camera_moved else ""
        self.warning = moved or next(iter(vision.advice), "") or (vision.reason if vision.description else "")

    def left(self) -> None:
        if not self.shell.controller:
            self.shell.vision.idle()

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
            match = self.shell.controller.match if self.shell.controller else None
            has_pool = match is None or self.shell.game_screens[match.rules.name].ui.has_counters(match.state)
            set_up = button("Set up", icon="table", act=lambda: self.shell.open("set_up"))
            fill(self.ids.actions, [mark, set_up] if has_pool else [set_up])

    def _keep_pool(self) -> None:
        vision, self.marking_pool = self.shell.vision, False
        vision.set_table(replace(vision.table, pool=self.picture.pool))
        if vision.table_notice:
            self.shell.notify(vision.table_notice)


def _summary(view: TableView) -> str:
    cards = sum(card.face != BACK for card in view.cards)
    parts = [view.activity.capitalize(), f"{cards} card{'s' * (cards != 1)}"]
    if view.pool:
        parts.append(f"{view.pool.count} in the pool" if view.pool.sure else "can’t count the pool")
    return " · ".join(parts)


load_layout(__file__)
