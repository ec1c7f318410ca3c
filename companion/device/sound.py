"""The app's sounds, on a speaker where there is one, and otherwise on the buzzer and the lights."""

import logging
from collections import deque
from contextlib import suppress

from assets import ASSETS
from companion.data.settings import Calls
from companion.voice.voice import Voice
from hardware.buzzer import Buzzer, Note
from hardware.lights import TurnLights
from hardware.pins import PinError
from hardware.speaker import SoundError, Speaker

log = logging.getLogger(__name__)

G5, C6, D6, E6, G6, C7 = 784, 1047, 1175, 1319, 1568, 2093
REST = 0

TUNES: dict[str, tuple[Note, ...]] = {
    "score": ((E6, 0.09), (G6, 0.16)),
    "question": ((D6, 0.12), (REST, 0.06), (D6, 0.09), (G6, 0.22)),
    "prize": ((C6, 0.09), (E6, 0.09), (G6, 0.09), (C7, 0.26)),
    "hand": ((G6, 0.12), (E6, 0.12), (C6, 0.28)),
    "win": ((C6, 0.12), (E6, 0.12), (G6, 0.12), (C7, 0.24), (G6, 0.12), (C7, 0.48)),
    "pass": ((C6, 0.04),),
    "undo": ((G6, 0.07), (D6, 0.12)),
    "counters": ((C7, 0.04), (REST, 0.04), (C7, 0.04), (REST, 0.04), (C7, 0.04)),
    "refused": ((G5, 0.12), (REST, 0.06), (G5, 0.2)),
}
WINKED = frozenset({"hand", "undo", "counters", "refused"})
"""The others come with a change of the lights anyway."""


class Sound:
    def __init__(
        self, speaker: Speaker | None, buzzer: Buzzer | None, lights: TurnLights, volume: int
    ) -> None:
        self.speaker, self.buzzer, self._lights = speaker, buzzer, lights
        self.volume = volume
        """From 0, which is silent, to 100."""
        self.voice = Voice()
        self.calls: Calls = "everything"
        self._unheard: deque[str] = deque()

    @property
    def speaks(self) -> bool:
        """Whether a call would be heard."""
        wanted = self.volume and self.calls != "off" and self.voice.engines
        # After a failure, the next sound that plays shows that the speaker is back.
        if wanted and self.speaker and not self.speaker.problem:
            with suppress(SoundError):
                return bool(self.speaker.output())
        return False

    @property
    def speaking(self) -> bool:
        return self.speaker is not None and self.speaker.busy

    def say(self, speech: bytes) -> None:
        if self.speaker:
            self.speaker.play(speech, self.volume / 100, otherwise=lambda: self._unheard.append("score"))

    def hush(self) -> None:
        if self.speaker:
            self.speaker.hush()

    def play(self, name: str) -> None:
        if self.volume == 0:
            return
        if self.speaker is None:
            self._unheard.append(name)
        else:
            sound = ASSETS / "sounds" / f"{name}.wav"
            self.speaker.play(sound, self.volume / 100, otherwise=lambda: self._unheard.append(name))

    def tick(self, now: float) -> None:
        while self._unheard:
            name = self._unheard.popleft()
            # Both, since nothing tells whether a buzzer is really wired to its pin.
            if self.buzzer is not None:
                self.buzzer.play(TUNES.get(name, ()), self.volume / 100)
            if name in WINKED and self._lights.leds is not None:
                self._lights.wink()
        if self.buzzer is not None:
            try:
                self.buzzer.tick(now)
            except PinError as error:
                log.warning("The buzzer has failed: %s", error)
                self.buzzer = None

    def close(self) -> None:
        self.hush()
        self.voice.close()
        if self.buzzer is not None:
            self.buzzer.close()
