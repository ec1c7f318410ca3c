"""Lies over everything, to dim the screen and to catch the touch that wakes it."""

from kivy.graphics import Color, Rectangle
from kivy.input import MotionEvent
from kivy.uix.widget import Widget

from companion.device.dimming import Dimming
from companion.ui.host import Host
from hardware.backlight import Backlight


class Dimmer(Widget):
    def __init__(self, shell: Host) -> None:
        super().__init__()
        self._shell, display = shell, shell.settings.display
        # In a window, the backlight belongs to the desktop.
        self.dimming = Dimming(display, Backlight.find() if display.fullscreen else None, shell.clock())
        with self.canvas:
            self._black = Color(0, 0, 0, 0)
            self._cover = Rectangle(size=(0, 0))

    def tick(self, now: float) -> None:
        shell, dimming = self._shell, self.dimming
        dimming.display = shell.settings.display
        dimming.tick(now, in_use=shell.in_game or bool(shell.presses or shell.jobs))
        # Any change redraws the window, and a clear cover would still cost a Pi a whole screen of blending.
        size = tuple(self.size) if dimming.shade else (0, 0)
        if (self._black.a, self._cover.size) != (dimming.shade, size):
            self._black.a, self._cover.size = dimming.shade, size

    def on_touch_down(self, touch: MotionEvent) -> bool:
        return self.dimming.wake(self._shell.clock())
