"""Makes pieces of speech on a thread of its own, and keeps them on disk."""

import hashlib
import logging
import threading
import wave
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from companion.data.home import Home
from companion.voice import waves
from companion.voice.engines import Engine, VoiceError, find_engines, speakable
from disk import write_whole

MOST_KEPT = 3000
"""Pieces on disk, at some 50 kB each: every game, for dozens of players."""
MOST_HELD = 30
"""Pieces in memory, which is all there is on a full disk."""
CLOSING = 3.0
"""Seconds to finish the piece in hand. Left running, Piper ends when its input closes."""

log = logging.getLogger(__name__)


class Voice:
    """Turns sentences into sound, with the best speech engine that works.

    An engine that fails makes way for the next. With none left, nothing is spoken.
    """

    def __init__(
        self, engines: Sequence[Engine] = (), cache: Path = Path(), problem: str | None = None
    ) -> None:
        self.engines, self._cache, self.problem = list(engines), cache, problem
        self._wanted: deque[str] = deque()
        self._held: dict[Path, bytes] = {}
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._resting = self._closed = False

    @classmethod
    def find(cls, home: Home, chosen_voice: str = "") -> "Voice":
        engines, problem = find_engines(home, chosen_voice)
        return cls(engines, home.speech, problem)

    @property
    def busy(self) -> bool:
        return bool(self._wanted and self.engines)

    def sound_of(self, pieces: Sequence[str]) -> bytes | None:
        """The pieces as one WAV file if they are all made. If not, they are made next."""
        made = [self._made(piece) for piece in pieces]
        if missing := [piece for piece, sound in zip(pieces, made, strict=True) if sound is None]:
            self.prepare(missing, first=True)
            return None
        return waves.joined([sound for sound in made if sound])

    def speak(self, pieces: Sequence[str]) -> bytes:
        """As `sound_of`, but it waits."""
        while (sound := self.sound_of(pieces)) is None:
            if not self.engines:
                raise VoiceError(self.problem or "No voice is installed: run deploy/get_voice.sh.")
            self.wait()
        return sound

    def prepare(self, pieces: Iterable[str], first: bool = False) -> None:
        with self._changed:
            if self._closed:
                return
            order = (*pieces, *self._wanted) if first else (*self._wanted, *pieces)
            self._wanted, self._resting = deque(dict.fromkeys(order)), False
            if self.engines and self._thread is None:
                self._thread = threading.Thread(target=self._work, name="voice", daemon=True)
                self._thread.start()
            self._changed.notify_all()

    def wait(self) -> None:
        """Return when all that is wanted has been made."""
        with self._changed:
            self._changed.wait_for(lambda: not self.busy)

    def rest(self) -> None:
        """Nothing more is wanted for now."""
        with self._changed:
            self._wanted, self._resting = deque(), True
            self._changed.notify_all()

    def close(self) -> None:
        self._closed = True
        self.rest()
        if self._thread:
            self._thread.join(CLOSING)

    def _path(self, piece: str, engine: Engine) -> Path:
        return (
            self._cache
            / f"{hashlib.sha256(f'{engine.identity} {speakable(piece)}'.encode()).hexdigest()[:24]}.wav"
        )

    def _made(self, piece: str) -> bytes | None:
        for engine in self.engines[:1]:
            path = self._path(piece, engine)
            with suppress(OSError, EOFError, wave.Error):
                # Reading it through shows whether it is whole.
                return waves.joined([self._held.get(path) or path.read_bytes()])
        return None

    def _work(self) -> None:
        self._forget_the_oldest()
        while self.engines:
            with self._changed:
                self._changed.wait_for(lambda: self._wanted or self._resting)
                piece, self._resting = next(iter(self._wanted), None), False
            if piece is None:
                self.engines[0].rest()
                if self._closed:
                    return
            elif self._made(piece) or self._make(piece):
                with self._changed, suppress(ValueError):
                    self._changed.notify_all()
                    self._wanted.remove(piece)
        self.rest()

    def _make(self, piece: str) -> bool:
        engine, words = self.engines[0], speakable(piece)
        try:
            # A piece with nothing to pronounce would give no sound at all.
            sound = waves.trimmed(engine.make(words if any(map(str.isalnum, words)) else "somebody"))
        except (VoiceError, EOFError, wave.Error) as error:
            self.problem = (
                str(error) if isinstance(error, VoiceError) else f"{engine.description} gave no sound."
            )
            log.warning("%s", self.problem)
            self.engines = self.engines[1:]
            return False
        path = self._path(piece, engine)
        self._held = dict([*self._held.items(), (path, sound)][-MOST_HELD:])
        # A piece that is no longer wanted may hold a name that is being erased.
        if piece in self._wanted.copy():
            with suppress(OSError):
                self._cache.mkdir(parents=True, exist_ok=True)
                write_whole(path, sound)
        return True

    def _forget_the_oldest(self) -> None:
        with suppress(OSError):
            for path in sorted(self._cache.iterdir(), key=lambda path: path.stat().st_mtime)[:-MOST_KEPT]:
                path.unlink()
