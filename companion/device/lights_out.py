"""Darkens the LEDs and stills the buzzer. systemd runs it after the app has ended, however it ended."""

from companion.data.home import SETTINGS, data_folder
from companion.data.settings import load_settings
from companion.device.peripherals import open_peripherals

if __name__ == "__main__":
    open_peripherals(load_settings(data_folder() / SETTINGS).settings).close()
