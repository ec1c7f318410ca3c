"""Carries the film from whoever directs it to the camera, which may be in another process.

It is kept in a private folder rather than sent down a pipe, so that a camera which is killed and opened
again finds its place.
"""

import pickle
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from companion.demo.scene import Scene

_MARK = struct.Struct("qq")


class Footage(Protocol):
    @property
    def frames(self) -> int: ...

    def scene(self, frame: int) -> Scene: ...


@dataclass(slots=True)
class ShotQueue:
    """The shots still to be shown. Frames are numbered from the start of the evening."""

    last: Scene
    """What there is to see once they have run out."""
    start: int = 0
    shots: list[Footage] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.start + sum(shot.frames for shot in self.shots)

    def wind_to(self, frame: int) -> None:
        """Forget the shots that end before this frame."""
        while self.shots and self.start + self.shots[0].frames <= frame:
            self.start += self.shots.pop(0).frames

    def scene(self, frame: int) -> Scene:
        self.wind_to(frame)
        return self.shots[0].scene(frame - self.start) if self.shots else self.last


@dataclass(frozen=True, slots=True)
class Reel:
    folder: Path

    def load(self) -> ShotQueue:
        film: ShotQueue = pickle.loads((self.folder / "film").read_bytes())
        return film

    def save(self, film: ShotQueue) -> None:
        draft = self.folder / "draft"
        draft.write_bytes(pickle.dumps(film))
        draft.replace(self.folder / "film")

    def mark(self) -> tuple[int, int]:
        """How many frames of the film have been shown, and how many frames the camera has taken."""
        try:
            shown, taken = _MARK.unpack((self.folder / "mark").read_bytes())
        except FileNotFoundError:
            return 0, 0
        return shown, taken

    def set_mark(self, shown: int, taken: int) -> None:
        draft = self.folder / "next-mark"
        draft.write_bytes(_MARK.pack(shown, taken))
        draft.replace(self.folder / "mark")
