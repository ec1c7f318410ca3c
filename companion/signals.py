"""The released name of `LightsAndSounds`, with its arguments' names."""

from collections.abc import Callable

from companion.device.peripherals import Peripherals
from companion.lights_and_sounds import LightsAndSounds
from companion.match import AnyMatch


class Signals(LightsAndSounds):
    def __init__(self, match: AnyMatch, fittings: Peripherals, led_of: Callable[[int], int]) -> None:
        super().__init__(match, fittings, led_of)
