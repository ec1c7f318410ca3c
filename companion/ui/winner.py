"""The end of a game."""

from kivy.clock import Clock
from kivy.properties import BooleanProperty, NumericProperty, StringProperty

from companion.rules.words import who_wins
from companion.ui.animations import sparkle
from companion.ui.game_ui import ui_of
from companion.ui.host import Controller, Host
from companion.ui.kit import Screen, Tile, fill, load_layout


class Standing(Tile):
    seat = NumericProperty(0)
    player = StringProperty()
    remark = StringProperty()
    score = NumericProperty(0)
    won = BooleanProperty(False)


class WinnerScreen(Screen):
    referees = True

    def __init__(self, shell: Host, controller: Controller) -> None:
        self.controller = controller
        super().__init__(shell)
        for wait in (0.1, 0.8, 1.5):
            Clock.schedule_once(lambda _: self._sparkle(), wait)

    def refresh(self) -> None:
        controller, state = self.controller, self.controller.match.state
        self.ids.winners.text = f"{who_wins(state)}!"
        self.ids.parting.text = ui_of(controller.match).parting_words(controller.match, controller.pack)
        standings = [
            Standing(
                seat=seat,
                player=state.names[seat],
                score=state.scores[seat],
                remark=ui_of(controller.match).remark(state, seat),
                won=seat in state.winners,
                act=lambda seat=seat: controller.table.show_reasons(seat),
            )
            for seat in sorted(range(len(state.names)), key=lambda seat: -state.scores[seat])
        ]
        self.ids.unit.text = f"{controller.match.rules.unit}s".capitalize()
        self.ids.standings.aspect = 4.6 if len(standings) <= 4 else 7 if len(standings) <= 6 else 3.7
        fill(self.ids.standings, standings)

    def show_sheet(self) -> None:
        from companion.ui.history.sheet import SheetPage

        self.shell.show(SheetPage(self.shell, self.controller.match))

    def _sparkle(self) -> None:
        if self.parent:
            sparkle(self.shell, self.ids.crown.center, reach=170, stars=14)


load_layout(__file__)
