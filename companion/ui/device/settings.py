"""The Settings screen. Each change takes effect and is saved at once."""

from bisect import bisect_left, bisect_right
from functools import partial

from kivy.properties import ListProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion.device.power import power_off
from companion.settings import load_settings, save_settings
from companion.ui.device.report import offer_report
from companion.ui.host import Host, ScreenName
from companion.ui.kit import Ask, Chooser, Page, confirm, load_layout

DIM_AFTER = {2: "2 min", 5: "5 min", 15: "15 min", 0: "Never"}
SHOW_LEDS_SECONDS = 2.0
"""How long an LED stays lit to show its new brightness."""


class Level(BoxLayout):
    """A percentage, with a button on either side of its bar."""

    title = StringProperty()
    value = NumericProperty(0)
    steps = ListProperty(range(10, 101, 10))
    choose = ObjectProperty()

    def less(self) -> None:
        self.choose(self.steps[max(bisect_left(self.steps, self.value) - 1, 0)])

    def more(self) -> None:
        self.choose(self.steps[min(bisect_right(self.steps, self.value), len(self.steps) - 1)])


class SettingsPage(Page):
    def __init__(self, shell: Host) -> None:
        super().__init__(shell)
        self._lit_until: float | None = None
        minutes = shell.settings.display.dim_after_minutes
        self.ids.dimming.add_widget(Chooser(DIM_AFTER, minutes, self._set_dimming))

    def refresh(self) -> None:
        settings = self.shell.settings
        self.ids.volume.value = settings.sound.volume
        self.ids.screen.value = settings.display.brightness
        self.ids.leds.value = settings.pins.led_brightness

    def tick(self, now: float) -> None:
        if self._lit_until is not None and now > self._lit_until:
            self.left()

    def left(self) -> None:
        self._lit_until = None
        self.shell.peripherals.lights.try_out(None)

    def set_volume(self, volume: int) -> None:
        self.shell.peripherals.sound.volume = volume
        self.shell.peripherals.sound.play("score")
        self._keep("sound", volume=volume)

    def set_brightness(self, brightness: int) -> None:
        self._keep("display", brightness=brightness)

    def set_led_brightness(self, brightness: int) -> None:
        lights = self.shell.peripherals.lights
        if lights.leds is not None:
            lights.leds.brightness = brightness / 100
        lights.try_out(0)
        self._lit_until = self.shell.clock() + SHOW_LEDS_SECONDS
        self._keep("pins", led_brightness=brightness)

    def turn_screen(self) -> None:
        """To the next way up that is wider than tall."""
        window = self.get_root_window()
        window.rotation = (window.rotation + (180 if window.width >= window.height else 90)) % 360
        self._keep("display", rotation=int(window.rotation))

    def open(self, screen: ScreenName) -> None:
        self.left()
        self.shell.open(screen)

    def report(self) -> None:
        offer_report(self.shell)

    def ask_to_shut_down(self) -> None:
        detail = "Every move is already saved. Unplug the power once the screen has gone dark."
        work = partial(self.shell.in_background, power_off, lambda _: self.shell.notify("Shutting down…"))
        self.shell.pop_up(confirm("Switch the computer off?", detail, "Shut down", work))

    def _set_dimming(self, minutes: int) -> None:
        self._keep("display", dim_after_minutes=minutes)

    def _keep(self, section: str, **values: int) -> None:
        shell = self.shell
        shell.settings = shell.settings.but(section, **values)
        self.refresh()
        # The file may have been edited since the start, and those edits must stay.
        loaded = load_settings(shell.home.settings)
        wanted = shell.settings if loaded.problem else loaded.settings.but(section, **values)
        if aside := save_settings(shell.home.settings, wanted):
            shell.pop_up(
                Ask("A new settings file was started", f"{loaded.problem}\nIt is kept as {aside.name}.")
            )


load_layout(__file__)
