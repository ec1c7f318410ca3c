"""A voice and a speaker that can be read back: each sample of their speech is a letter."""

import io
import wave
from array import array

from companion.voice.voice import Voice
from hardware.speaker import Output

LETTERS_A_SECOND = 15
LOUD = 20_000


class SpellingEngine:
    description = identity = "a fake"

    def __init__(self):
        self.made = []

    def make(self, words):
        self.made.append(words)
        sound = io.BytesIO()
        with wave.open(sound, "wb") as file:
            file.setparams((1, 2, LETTERS_A_SECOND, 0, "NONE", ""))
            file.writeframes(array("h", (LOUD + ord(letter) % 10_000 for letter in f"{words} ")).tobytes())
        return sound.getvalue()

    def rest(self):
        pass


class Listener:
    """Stands where the `Speaker` does. `heard` has each sentence, with a dash if it was cut short."""

    problem = None

    def __init__(self, clock):
        self.heard, self._clock, self._until = [], clock, 0.0

    def output(self):
        return Output("default", "a listener")

    @property
    def busy(self):
        return self._clock() < self._until

    def play(self, sound, volume, otherwise):
        if isinstance(sound, bytes):
            with wave.open(io.BytesIO(sound)) as file:
                samples = array("h", file.readframes(file.getnframes()))
            self.heard.append("".join(chr(sample - LOUD) for sample in samples).strip())
            self._until = self._clock() + len(samples) / LETTERS_A_SECOND

    def hush(self):
        if self.busy:
            self.heard[-1] += "—"
        self._until = 0.0


def listen_to(sound, cache, clock):
    sound.speaker, sound.voice = Listener(clock), Voice([SpellingEngine()], cache)
    return sound.speaker
