"""Sound through USB or HDMI audio, by ALSA's own player."""

import io
import os
import queue
import re
import shutil
import subprocess
import threading
import time
import wave
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from hardware.errors import HardwareError

MOST_WAITING = 3
"""Sounds. A score, its prize and the end of the hand come together; more would lag behind the game."""
PLAY_SECONDS = 20.0
"""Longer than any of our sounds or sentences: a player still running by then has hung."""
POLL_SECONDS = 0.02
PI_HDMI_PORTS = {"vc4hdmi": "HDMI-A-1", "vc4hdmi0": "HDMI-A-1", "vc4hdmi1": "HDMI-A-2"}
"""The display connector of each of a Pi's HDMI sound cards."""
EDID_BLOCK, CTA_TAG, BASIC_AUDIO = 128, 0x02, 0x40
"""A screen describes itself in blocks of bytes. The fourth byte of a CTA block says if it takes sound."""


class SoundError(HardwareError):
    """There is nothing to play a sound on, or it failed."""


@dataclass(frozen=True, slots=True)
class Output:
    """A sound card that can be played on."""

    device: str
    """ALSA's name for it."""
    description: str


def find_output(system: Path = Path("/")) -> Output:
    """The desktop's own choice, or else a USB speaker, or else an HDMI screen that has speakers.

    A Pi 4's jack is never chosen: it cannot tell whether anything is plugged in.
    """
    session = os.environ.get("XDG_RUNTIME_DIR")
    if session and any((Path(session) / server).exists() for server in ("pipewire-0", "pulse/native")):
        return Output("default", "the desktop's sound")
    usb, hdmi = [], []
    for card in sorted((system / "proc/asound").glob("card[0-9]*")):
        with suppress(OSError):
            name = (card / "id").read_text().strip()
            # A webcam's microphone is a USB sound card too, with nothing to play on.
            if (card / "usbid").exists() and any(card.glob("pcm*p")):
                usb.append(Output(f"sysdefault:CARD={name}", f"USB audio ({name})"))
            elif _screen_takes_sound(card, name, system):
                hdmi.append(Output(f"sysdefault:CARD={name}", f"HDMI audio ({name})"))
    if not usb + hdmi:
        raise SoundError("No USB or HDMI speaker is connected.")
    return (usb + hdmi)[0]


def _screen_takes_sound(card: Path, name: str, system: Path) -> bool:
    if any(re.search(r"sad_count\s+[1-9]", screen.read_text()) for screen in card.glob("eld*")):
        return True
    if name not in PI_HDMI_PORTS:
        return False
    # Up to kernel 6.12 a Pi's sound cards have no such file, so ask the connector. Unplugged, it is empty.
    for port in (system / "sys/class/drm").glob(f"card*-{PI_HDMI_PORTS[name]}"):
        edid = (port / "edid").read_bytes()
        for start in range(EDID_BLOCK, len(edid) - EDID_BLOCK + 1, EDID_BLOCK):
            if edid[start] == CTA_TAG and edid[start + 3] & BASIC_AUDIO:
                return True
    return False


def at_volume(sound: Path | bytes, volume: float) -> bytes:
    """The WAV file, made quieter here because HDMI has no volume control."""
    name = "The speech" if isinstance(sound, bytes) else sound
    try:
        with wave.open(io.BytesIO(sound) if isinstance(sound, bytes) else str(sound)) as source:
            form, frames = source.getparams(), source.readframes(source.getnframes())
    except (OSError, EOFError, wave.Error) as error:
        raise SoundError(f"{name} is not a sound that can be read.") from error
    if form.sampwidth != 2:
        raise SoundError(f"{name} is not a 16-bit sound.")
    # Squared, so that equal steps of volume sound about equal.
    samples = (np.frombuffer(frames, np.int16) * volume**2).astype(np.int16)
    quieter = io.BytesIO()
    with wave.open(quieter, "wb") as copy:
        copy.setparams(form)
        copy.writeframes(samples.tobytes())
    return quieter.getvalue()


@dataclass(frozen=True, slots=True)
class _QueuedSound:
    """A sound that waits to be played, with what to call if it cannot be."""

    sound: Path | bytes
    volume: float
    output: Output
    otherwise: Callable[[], None]
    hushed: threading.Event


class Speaker:
    """Plays sounds in turn on a thread. It looks for its output each time, so one can be plugged in later."""

    def __init__(self, device: str | None = None, system: Path = Path("/")) -> None:
        self._device, self._system = device, system
        self._waiting: queue.Queue[_QueuedSound] = queue.Queue(MOST_WAITING)
        self._hushed = threading.Event()
        self._player: threading.Thread | None = None
        self.problem: str | None = None
        """Why the last sound was not heard."""

    def output(self) -> Output:
        found = Output(self._device, self._device) if self._device else find_output(self._system)
        if shutil.which("aplay") is None:
            raise SoundError("Sound needs aplay, from alsa-utils, which is not installed.")
        return found

    def play(self, sound: Path | bytes, volume: float, otherwise: Callable[[], None]) -> None:
        """Return at once. `otherwise` is called, perhaps on another thread, if it cannot be played."""
        try:
            output = self.output()
        except SoundError:
            otherwise()
            return
        with suppress(queue.Full):
            self._waiting.put_nowait(_QueuedSound(sound, volume, output, otherwise, self._hushed))
        if self._player is None:
            self._player = threading.Thread(target=self._play_in_turn, daemon=True)
            self._player.start()

    @property
    def busy(self) -> bool:
        return bool(self._waiting.unfinished_tasks)

    def hush(self) -> None:
        """Cut short the sound that is playing, and drop those that wait."""
        self._hushed.set()
        self._hushed = threading.Event()

    def wait(self) -> None:
        """Return when every sound has been played."""
        self._waiting.join()

    def _play_in_turn(self) -> None:
        while True:
            turn = self._waiting.get()
            try:
                if not turn.hushed.is_set():
                    _play(at_volume(turn.sound, turn.volume), turn.output, turn.hushed)
                    self.problem = None
            except SoundError as error:
                self.problem = str(error)
                turn.otherwise()
            finally:
                self._waiting.task_done()


def _play(sound: bytes, output: Output, hushed: threading.Event) -> None:
    command, failure = ["aplay", "--quiet", f"--device={output.device}", "-"], "No sound could be played on"
    deadline = time.monotonic() + PLAY_SECONDS
    try:
        # From a file in memory, as writing to a pipe would block until most of it had been played.
        with os.fdopen(os.memfd_create("sound"), "w+b", buffering=0) as source:
            source.write(sound)
            source.seek(0)
            player = subprocess.Popen(
                command, stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
    except OSError as error:
        raise SoundError(f"{failure} {output.description}.") from error
    while player.poll() is None and not hushed.wait(POLL_SECONDS) and time.monotonic() < deadline:
        pass
    player.kill()
    if player.wait() and not hushed.is_set():
        raise SoundError(f"{failure} {output.description}.")
