"""The Home screen."""

from functools import partial

from kivy.properties import BooleanProperty, ObjectProperty

from companion.demo.demo import showpiece
from companion.rules.words import listed
from companion.ui.kit import Ask, Button, Screen, load_layout
from companion.ui.starting import resume
from companion.vision_process import CameraState


class HomeScreen(Screen):
    unfinished = ObjectProperty(None, allownone=True)
    no_camera = BooleanProperty(False)
    _offered_set_up = False

    def refresh(self) -> None:
        self.shell.vision.idle()
        store = self.shell.store
        last = store.recall("current"), store.recall("put_aside")
        unfinished = store.history(unfinished=True)
        latest = [entry for game_id in last for entry in unfinished if entry.id == game_id]
        entry = self.unfinished = next(iter(latest + unfinished), None)
        self.ids.waiting.text = f"{entry.title}: {listed(entry.names)}" if entry else ""

    def tick(self, now: float) -> None:
        vision = self.shell.vision
        if vision.state is not CameraState.STARTING:
            self.no_camera = vision.state is CameraState.OFF
        if vision.state is CameraState.ON and not (
            vision.table.done or self._offered_set_up or self.shell.dialogs
        ):
            self._offered_set_up = True
            self.shell.open("set_up")

    def resume(self) -> None:
        resume(self.shell, self.unfinished.id)

    def choose_demo(self) -> None:
        buttons = [
            Button(text=label, act=partial(self._demo, name, options))
            for name, screens in self.shell.game_screens.items()
            for label, options in screens.ui.demos.items()
        ]
        detail = "Simulated players at a drawn table, seen through the real recogniser. Nothing is saved."
        self.shell.pop_up(Ask("Watch a demo", detail, [*buttons, Button(text="Cancel")]))

    def _demo(self, game: str, options: dict[str, object]) -> None:
        self.shell.play_demo(showpiece(self.shell.games[game].players, self.shell.home, options))


load_layout(__file__)
