"""The Home screen."""

from functools import partial
from typing import Any

from kivy.properties import BooleanProperty, ObjectProperty

from companion.eye import EyeState
from companion.rules import RULES
from companion.rules.words import listed
from companion.ui.flow import resume
from companion.ui.games import GAMES
from companion.ui.kit import Ask, Button, Screen, load_layout


class HomeScreen(Screen):
    unfinished = ObjectProperty(None, allownone=True)
    no_camera = BooleanProperty(False)
    _offered_set_up = False

    def refresh(self) -> None:
        self.shell.eye.idle()
        store = self.shell.store
        last = store.recall("current"), store.recall("put_aside")
        unfinished = store.history(unfinished=True)
        latest = [entry for game_id in last for entry in unfinished if entry.id == game_id]
        entry = self.unfinished = next(iter(latest + unfinished), None)
        self.ids.waiting.text = f"{RULES[entry.game].title}: {listed(entry.names)}" if entry else ""

    def tick(self, now: float) -> None:
        eye = self.shell.eye
        if eye.state is not EyeState.STARTING:
            self.no_camera = eye.state is EyeState.OFF
        if eye.state is EyeState.ON and not (eye.table.done or self._offered_set_up or self.shell.dialogs):
            self._offered_set_up = True
            self.shell.open("set_up")

    def resume(self) -> None:
        resume(self.shell, self.unfinished.id)

    def choose_demo(self) -> None:
        buttons = [
            Button(text=label, act=partial(self._demo, name, options))
            for name, game in GAMES.items()
            for label, options in game.demos.items()
        ]
        detail = "Simulated players at a drawn table, seen through the real recogniser. Nothing is saved."
        self.shell.pop_up(Ask("Watch a demo", detail, [*buttons, Button(text="Cancel")]))

    def _demo(self, game: str, options: dict[str, Any]) -> None:
        from companion.demo import Demo
        from companion.ui.demo import start_demo

        start_demo(self.shell, Demo(game, options, hands_free=True))


load_layout(__file__)
