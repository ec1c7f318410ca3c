"""Our sounds: a few notes each, on a synthesised music box, wooden bar or coin."""

import wave
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assets import ASSETS

RATE = 22050
C4, E4, G4, A4, C5, D5, E5, G5, A5, C6, E6, G6 = 60, 64, 67, 69, 72, 74, 76, 79, 81, 84, 88, 91


@dataclass(frozen=True)
class Voice:
    partials: tuple[tuple[float, float], ...]
    """Each overtone's multiple of the pitch, and its strength."""
    ring: float
    """Seconds for a note to fall to a third."""


MUSIC_BOX = Voice(((1, 1), (2, 0.28), (3, 0.08), (5.4, 0.04)), 0.2)
WOOD = Voice(((1, 1), (2, 0.15), (3.9, 0.25)), 0.06)
COIN = Voice(((1, 1), (1.51, 0.6), (2.76, 0.4)), 0.04)

Note = tuple[float, int]
"""Its start in seconds, and its MIDI pitch."""

TUNES: dict[str, tuple[Voice, float, Sequence[Note]]] = {
    "score": (MUSIC_BOX, 0.6, ((0, G5), (0.09, C6))),
    # It ends on a rise, off the key note, as a spoken question does.
    "question": (MUSIC_BOX, 0.6, ((0, D5), (0.16, D5), (0.4, A5))),
    "prize": (MUSIC_BOX, 0.6, tuple((0.07 * i, pitch) for i, pitch in enumerate((C5, E5, G5, C6, E6, G6)))),
    "hand": (MUSIC_BOX, 0.6, ((0, G5), (0.14, E5), (0.28, G5), (0.46, C6), (0.46, E5), (0.46, C5))),
    "win": (
        MUSIC_BOX,
        0.7,
        (
            *((0, G4), (0.13, C5), (0.26, E5), (0.39, G5), (0.39, C4), (0.65, E5), (0.78, G5), (0.78, E4)),
            *((1.04, A5), (1.17, G5), (1.17, G4), (1.43, C6), (1.43, E5), (1.43, C5), (1.5, E6), (1.57, G6)),
        ),
    ),
    "pass": (WOOD, 0.3, ((0, G5),)),
    "undo": (WOOD, 0.45, ((0, G5), (0.09, C5))),
    "counters": (COIN, 0.35, ((0, 96), (0.06, 99), (0.15, 95), (0.2, 98))),
    "refused": (WOOD, 0.55, ((0, A4), (0.15, E4))),
}
"""Each sound's voice, peak loudness and notes."""


def play(voice: Voice, notes: Sequence[Note]) -> NDArray[np.float64]:
    time = np.arange(round((max(start for start, _ in notes) + 4 * voice.ring) * RATE)) / RATE
    sound = np.zeros(len(time))
    for start, pitch in notes:
        age = np.maximum(time - start, 0)
        hertz = 440 * 2 ** ((pitch - 69) / 12)
        for multiple, strength in voice.partials:
            if hertz * multiple < RATE / 2:
                swell = np.minimum(age / 0.004, 1) * np.exp(-age * multiple**0.5 / voice.ring)
                sound += strength * swell * np.sin(2 * np.pi * hertz * multiple * age)
    # Fading right out keeps the speaker from clicking.
    sound *= np.minimum((time[-1] - time) / voice.ring, 1)
    sound /= np.abs(sound).max()
    return sound


def draw_all() -> None:
    folder = ASSETS / "sounds"
    folder.mkdir(exist_ok=True)
    for name, (voice, loudness, notes) in TUNES.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((play(voice, notes) * loudness * 32767).astype("<i2").tobytes())
