"""The scores, large enough for the far side of the room."""

from kivy.properties import NumericProperty, StringProperty

from companion.ui.host import Controller, Host
from companion.ui.kit import Panel, Screen, Tappable, fill, load_layout


class BigScore(Panel):
    seat = NumericProperty(0)
    player = StringProperty()
    score = NumericProperty(0)
    level = NumericProperty(0)


class Scoreboard(Tappable, Screen):
    referees = True

    def __init__(self, shell: Host, controller: Controller) -> None:
        super().__init__(shell=shell, act=shell.back, name="Back")
        self.controller = controller
        self._scores = [BigScore(seat=seat) for seat in range(len(controller.match.state.names))]
        self.ids.scores.cols = {2: 2, 3: 3, 4: 2, 5: 3, 6: 3}.get(len(self._scores), 4)
        fill(self.ids.scores, self._scores)

    def refresh(self) -> None:
        state = self.controller.match.state
        for tile, name, score in zip(self._scores, state.names, state.scores, strict=True):
            tile.player, tile.score = name, score

    def tick(self, now: float) -> None:
        notice, unit = self.controller.referee.notice, self.controller.match.rules.unit
        self.ids.unit.text = notice.text if notice else f"{unit.capitalize()}s. Tap anywhere to go back."
        for tile in self._scores:
            tile.level = self.controller.live_game.lights_and_sounds.level(tile.seat)


load_layout(__file__)
