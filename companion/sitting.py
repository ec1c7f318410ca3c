"""The released name of `LiveGame`, with its arguments' and attributes' names."""

from companion.device.peripherals import Peripherals
from companion.live_game import LiveGame
from companion.match import AnyMatch, Clock
from companion.packs import Pack
from companion.vision_process import VisionClient


class Sitting(LiveGame):
    def __init__(
        self, match: AnyMatch, pack: Pack, eye: VisionClient, fittings: Peripherals, clock: Clock
    ) -> None:
        super().__init__(match, pack, eye, fittings, clock)
        self.eye, self.signals = eye, self.lights_and_sounds
