"""The programs that turn words into sound. Each is given its words on standard input, never as arguments."""

import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from companion.data.home import Home
from companion.errors import CompanionError

OUR_VOICE = "en_US-ljspeech-medium.onnx"
INSTALLED = Path("/opt/companion/voice")
"""Where the Pi's installer puts Piper and its voice."""
PATIENCE = 180.0
"""Seconds for one piece on a busy Pi, the loading of a voice included."""
NICENESS = 10
"""Below the screen and vision. At the very lowest, a busy computer would never get a piece made."""
NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1"}
"""Without this, the ONNX Runtime under Piper reports to Microsoft and stores a device id."""


class VoiceError(CompanionError):
    pass


class Engine(Protocol):
    description: str
    identity: str
    """Changes whenever the same words would sound different."""

    def make(self, words: str) -> bytes:
        """A WAV file, or VoiceError."""

    def rest(self) -> None:
        """Give back its memory until it is next needed."""


def speakable(words: str) -> str:
    """Both programs read brackets and control characters as markup, and a new line as another piece."""
    return " ".join(re.sub(r"[^\w'.,?!:-]|_", " ", words.replace("’", "'")).split())


class Piper:
    """It stays running between pieces, since loading a voice takes longer than a sentence."""

    def __init__(self, program: Path, voice: Path) -> None:
        self._program, self._voice = program, voice
        self.description = f"Piper, as {voice.stem}"
        self.identity = f"piper {voice.name} {voice.stat().st_size}"
        self._running: tuple[subprocess.Popen[bytes], tempfile.TemporaryDirectory[str]] | None = None

    @property
    def pid(self) -> int | None:
        return self._running[0].pid if self._running else None

    def make(self, words: str) -> bytes:
        try:
            process, folder = self._running = self._running or self._start()
            assert process.stdin and process.stderr
            process.stdin.write(f"{words}\n".encode())
            said, deadline = b"", time.monotonic() + PATIENCE
            # It names each file on standard error once that is written.
            while not said.endswith(b".wav\n"):
                ready = select.select([process.stderr], [], [], max(deadline - time.monotonic(), 0))[0]
                if not (more := process.stderr.read(4096) if ready else b""):
                    raise OSError(0, said.decode(errors="replace").strip().rpartition("\n")[2] or "no answer")
                said += more
            [made] = Path(folder.name).iterdir()
            sound = made.read_bytes()
            made.unlink()
        except OSError as error:
            self.rest()
            raise VoiceError(f"Piper cannot speak with {self._voice}: {error.strerror}.") from error
        return sound

    def rest(self) -> None:
        running, self._running = self._running, None
        if running:
            with running[1], suppress(OSError), running[0] as process:
                process.kill()

    def _start(self) -> tuple["subprocess.Popen[bytes]", "tempfile.TemporaryDirectory[str]"]:
        folder = tempfile.TemporaryDirectory(prefix="companion-voice-")
        command = [str(self._program), f"--model={self._voice}", f"--output-dir={folder.name}"]
        pipe, environment = subprocess.PIPE, os.environ | {"PYTHONUTF8": "1"} | NO_TELEMETRY
        process = subprocess.Popen(
            command, bufsize=0, stdin=pipe, stdout=subprocess.DEVNULL, stderr=pipe, env=environment
        )
        os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
        return process, folder


class Espeak:
    description = identity = "espeak-ng"

    def make(self, words: str) -> bytes:
        command = ["espeak-ng", "-v", "en-gb", "-s", "160", "-b", "1", "--stdin", "--stdout"]
        try:
            done = subprocess.run(
                command, input=words.encode(), capture_output=True, timeout=PATIENCE, check=True
            )
        except (OSError, subprocess.SubprocessError) as error:
            raise VoiceError("espeak-ng cannot speak.") from error
        return done.stdout

    def rest(self) -> None:
        """It runs only while it makes a piece."""


def find_engines(home: Home, chosen_voice: str = "") -> tuple[list[Engine], str | None]:
    """Those that are installed, the best first, and why the owner's own voice is not among them."""
    folders = home.voice, INSTALLED
    voices = [Path(chosen_voice).expanduser()] if chosen_voice else []
    voice = next(
        (each for each in (*voices, *(each / OUR_VOICE for each in folders)) if each.is_file()), None
    )
    places = [
        *(each / "piper/bin" for each in folders),
        Path(sys.executable).parent,
        os.environ.get("PATH", ""),
    ]
    program = shutil.which("piper", path=os.pathsep.join(map(str, places)))
    engines: list[Engine] = [Piper(Path(program), voice)] if program and voice else []
    if shutil.which("espeak-ng"):
        engines.append(Espeak())
    problem = None
    if voices and not (program and voice == voices[0]):
        problem = f"There is no voice file {voices[0]}." if program else "Piper is not installed."
    return engines, problem
