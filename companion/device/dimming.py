"""How bright the screen should be: as the settings say, and dim when nobody is using it."""

from companion.data.settings import DisplaySettings
from hardware.backlight import Backlight

IDLE_LEVEL = 0.08
"""Of full brightness: no glare in a dark room, and still plainly switched on."""
DEEPEST_SHADE = 0.85
"""The opacity of the black that stands in for a backlight turned right down."""


class Dimming:
    def __init__(self, display: DisplaySettings, backlight: Backlight | None, now: float) -> None:
        self.display = display
        self.dimmed = False
        self._backlight = backlight
        self._used = now
        self._shown: float | None = None

    @property
    def level(self) -> float:
        return self.display.brightness / 100 * (IDLE_LEVEL if self.dimmed else 1.0)

    @property
    def shade(self) -> float:
        """How much black to draw over a screen that has no backlight to turn down."""
        return 0.0 if self._backlight else DEEPEST_SHADE * (1 - self.level)

    def wake(self, now: float) -> bool:
        """Note a touch. True if it only woke the screen, and should press nothing."""
        was_dimmed = self.dimmed
        self.tick(now, in_use=True)
        return was_dimmed

    def tick(self, now: float, *, in_use: bool) -> None:
        """A game is use, however long nobody touches the screen."""
        if in_use:
            self._used = now
        self.dimmed = 0 < self.display.dim_after_minutes * 60 <= now - self._used
        if self._backlight is not None and self.level != self._shown:
            self._shown = self.level
            self._backlight.set(self.level)
