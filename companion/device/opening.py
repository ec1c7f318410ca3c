"""Opens all that the settings describe."""

from companion.device.cameras import camera_opener
from companion.device.peripherals import Peripherals, open_peripherals
from companion.home import Home
from companion.settings import Settings
from companion.vision_process import VisionClient


def open_devices(home: Home, settings: Settings) -> tuple[VisionClient, Peripherals]:
    peripherals = open_peripherals(settings)
    peripherals.find_voice(home, settings)
    return VisionClient(camera_opener(settings.camera), home), peripherals
