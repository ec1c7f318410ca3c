"""Darkens the LEDs and stills the buzzer. systemd runs it after the app has ended, however it ended."""

from companion.device.fittings import open_fittings
from companion.home import Home
from companion.settings import load_settings

if __name__ == "__main__":
    open_fittings(load_settings(Home.find().settings).settings).close()
