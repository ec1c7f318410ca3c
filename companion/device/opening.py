"""Opens all that the settings describe."""

from companion.data.home import Home
from companion.data.settings import Settings
from companion.device.cameras import camera_opener
from companion.device.peripherals import Peripherals, open_peripherals
from companion.vision_process import VisionClient
from companion.voice.voice import Voice


def open_devices(home: Home, settings: Settings) -> tuple[VisionClient, Peripherals]:
    peripherals = open_peripherals(settings)
    peripherals.sound.voice = Voice.find(home, settings.sound.voice)
    peripherals.sound.calls = settings.sound.calls
    return VisionClient(camera_opener(settings.camera), home), peripherals
