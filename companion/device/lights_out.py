"""Darkens the LEDs and stills the buzzer. systemd runs it after the app has ended, however it ended."""

from companion.device.peripherals import open_peripherals
from companion.home import Home
from companion.settings import load_settings

if __name__ == "__main__":
    open_peripherals(load_settings(Home.find().settings).settings).close()
