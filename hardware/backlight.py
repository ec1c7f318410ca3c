"""The backlight of an official touch display. An HDMI screen has none that the Pi can reach."""

import os
from contextlib import suppress
from pathlib import Path


class Backlight:
    """Sets the screen's brightness through the kernel's files in `/sys/class/backlight`."""

    def __init__(self, folder: Path) -> None:
        self._brightness = folder / "brightness"
        self._most = int((folder / "max_brightness").read_text())

    @classmethod
    def find(cls, system: Path = Path("/")) -> "Backlight | None":
        for folder in sorted((system / "sys/class/backlight").glob("*")):
            with suppress(OSError, ValueError):
                if os.access(folder / "brightness", os.W_OK):
                    return cls(folder)
        return None

    def set(self, level: float) -> None:
        """From 0 to 1, but never quite off: a black screen looks like a dead Pi."""
        with suppress(OSError):
            self._brightness.write_text(f"{max(1, round(level * self._most))}\n")
