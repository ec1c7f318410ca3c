"""Trying each LED, each button and the sound, which only a person can judge."""

from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, StringProperty

from companion.device.sound import TUNES
from companion.ui.host import Host
from companion.ui.kit import Page, Panel, Tile, fill, load_layout

LIT_SECONDS = 1.0
"""For each LED in turn: time to find it round the table."""


class Lamp(Tile):
    seat = NumericProperty(0)
    pin = NumericProperty(0)
    level = NumericProperty(0)


class Switch(Panel):
    title = StringProperty()
    words = StringProperty()
    held = BooleanProperty(False)
    works = BooleanProperty(False)


class WiringPage(Page):
    tests_buttons = True

    problem = StringProperty()

    def __init__(self, shell: Host) -> None:
        super().__init__(shell)
        pins = shell.settings.pins
        self._began = shell.clock()
        self._chosen: int | None = None
        self._lamps = [
            Lamp(name=f"Light {seat + 1}", seat=seat, pin=pin, act=partial(self._choose, seat))
            for seat, pin in enumerate(pins.leds)
        ]
        self._switches: dict[int | None, Switch] = {
            seat: Switch(title=f"Seat {seat + 1}", words=f"GPIO {pin}")
            for seat, pin in enumerate(pins.buttons)
        }
        if pins.shared_button:
            self._switches[None] = Switch(title="Shared", words=f"GPIO {pins.shared_button}")
        fill(self.ids.lamps, self._lamps)
        fill(self.ids.switches, list(self._switches.values()))
        self.problem = " ".join(dict.fromkeys(shell.peripherals.problems.values()))
        self.ids.buzzer.disabled = shell.peripherals.sound.buzzer is None

    def tick(self, now: float) -> None:
        peripherals = self.shell.peripherals
        if self._lamps:
            in_turn = int((now - self._began) / LIT_SECONDS) % len(self._lamps)
            peripherals.lights.try_out(in_turn if self._chosen is None else self._chosen)
        for lamp in self._lamps:
            lamp.level = peripherals.lights.levels[lamp.seat]
        for seat, switch in self._switches.items():
            switch.held = seat in peripherals.buttons.held
        for press in self.shell.presses:
            switch = self._switches[press.seat]
            switch.works, switch.words = True, "Long" if press.long else "Pressed"

    def left(self) -> None:
        self.shell.peripherals.lights.try_out(None)

    def chime(self) -> None:
        if self.shell.peripherals.sound.volume == 0:
            self.shell.notify("The volume is off. Turn it up in Settings.")
        self.shell.peripherals.sound.play("prize")

    def buzz(self) -> None:
        if buzzer := self.shell.peripherals.sound.buzzer:
            buzzer.play(TUNES["prize"], 1.0)

    def _choose(self, seat: int) -> None:
        """Keep one LED lit, to work on its wires. A second tap lets them run again."""
        self._chosen = None if seat == self._chosen else seat


load_layout(__file__)
