"""Trims and joins pieces of speech, as 16-bit mono WAV files."""

import io
import wave
from collections.abc import Sequence

import numpy as np

QUIET = 0.015
"""Of a piece's loudest sample. What is quieter at either end is silence."""
MARGIN_S = 0.05
"""Left at each end, for a soft consonant, and as the gap between pieces."""


def trimmed(sound: bytes) -> bytes:
    rate, frames = _read(sound)
    samples = np.abs(np.frombuffer(frames, np.int16).astype(np.int32))
    loud, margin = np.flatnonzero(samples > QUIET * samples.max(initial=0)), round(MARGIN_S * rate)
    start, stop = (max(int(loud[0]) - margin, 0), int(loud[-1]) + margin) if len(loud) else (0, 0)
    return _written(rate, frames[2 * start : 2 * stop])


def joined(sounds: Sequence[bytes], pause: float = 0.0) -> bytes:
    rates, parts = zip(*map(_read, sounds), strict=True)
    return _written(rates[0], bytes(2 * round(pause * rates[0])).join(parts))


def seconds(sound: bytes) -> float:
    rate, frames = _read(sound)
    return len(frames) / 2 / rate


def _read(sound: bytes) -> tuple[int, bytes]:
    with wave.open(io.BytesIO(sound)) as file:
        return file.getframerate(), file.readframes(file.getnframes())


def _written(rate: int, frames: bytes) -> bytes:
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(frames)
    return sound.getvalue()
