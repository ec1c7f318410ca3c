"""The lights, buttons and sound that the settings describe. Whatever is missing is done without."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from companion.data.settings import Settings
from companion.device.sound import Sound
from hardware.buttons import Buttons
from hardware.buzzer import Buzzer
from hardware.lights import SeatLeds, TurnLights
from hardware.pins import PinError, PinFactory, open_header
from hardware.speaker import Speaker


@dataclass(slots=True)
class Peripherals:
    lights: TurnLights
    buttons: Buttons
    sound: Sound
    no_header: str | None = None
    no_buzzer: str | None = None

    @property
    def problems(self) -> dict[str, str]:
        """Why the lights, the buttons or the buzzer do not work."""
        if self.no_header is not None:
            return dict.fromkeys(("lights", "buttons", "buzzer"), self.no_header)
        reasons = {
            "lights": " ".join(self.lights.leds.problems if self.lights.leds else ()),
            "buttons": " ".join(self.buttons.problems),
            "buzzer": self.no_buzzer,
        }
        return {part: reason for part, reason in reasons.items() if reason}

    def tick(self, now: float) -> None:
        self.sound.tick(now)
        self.lights.tick(now)

    def close(self) -> None:
        self.lights.close()
        self.sound.close()
        self.buttons.close()


def open_peripherals(
    settings: Settings, pin_factory: PinFactory = None, clock: Callable[[], float] = time.monotonic
) -> Peripherals:
    pins, output, volume = settings.pins, settings.sound.output, settings.sound.volume
    speaker = None if output == "buzzer" else Speaker(None if output == "auto" else output)
    try:
        factory = pin_factory or open_header()
    except PinError as error:
        lights = TurnLights()
        return Peripherals(lights, Buttons(), Sound(speaker, None, lights, volume), no_header=str(error))
    leds = SeatLeds(pins.leds, factory, active_low=pins.leds_active_low, brightness=pins.led_brightness / 100)
    lights = TurnLights(leds)
    buttons = Buttons(
        pins.buttons, pins.shared_button or None, factory, active_low=pins.buttons_active_low, clock=clock
    )
    buzzer = no_buzzer = None
    try:
        buzzer = Buzzer(pins.buzzer, factory) if pins.buzzer else None
    except PinError as error:
        no_buzzer = str(error)
    return Peripherals(lights, buttons, Sound(speaker, buzzer, lights, volume), no_buzzer=no_buzzer)
