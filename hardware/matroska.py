"""Writes JPEGs as a Matroska film, each with its own time.

No library does this as safely. OpenCV's writer knows only a fixed frame rate, and says nothing when the disk
is full. PyAV holds a frame back and writes the length only on closing, so a killed recording loses both. Its
wheel would also add 66 MB or more and 17 MB of memory, and hide the PyAV that apt installs for picamera2.
"""

import struct
from pathlib import Path

# Matroska's numbers for its elements.
EBML, DOC_TYPE, DOC_TYPE_VERSION, DOC_TYPE_READ_VERSION = 0x1A45DFA3, 0x4282, 0x4287, 0x4285
SEGMENT, INFO, TIMESTAMP_SCALE, DURATION = 0x18538067, 0x1549A966, 0x2AD7B1, 0x4489
TRACKS, TRACK, TRACK_NUMBER, TRACK_UID, TRACK_TYPE = 0x1654AE6B, 0xAE, 0xD7, 0x73C5, 0x83
CODEC, FRAME_DURATION, VIDEO, WIDTH, HEIGHT = 0x86, 0x23E383, 0xE0, 0xB0, 0xBA
CLUSTER, TIMESTAMP, SIMPLE_BLOCK = 0x1F43B675, 0xE7, 0xA3
KEY_FRAME_OF_TRACK_1 = b"\x81\x00\x00\x80"
MILLISECOND = 1_000_000
"""Nanoseconds."""


class MatroskaWriter:
    """Appends frames to a film. The file is whole after each, so a killed process leaves one that plays."""

    def __init__(self, path: Path, size: tuple[int, int], usual_gap: float) -> None:
        self._size, self._usual_gap = size, usual_gap
        self._file = path.open("wb", buffering=0)
        self._frames = 0
        self.length = len(self._header(usual_gap, 1, 0))
        """Bytes in the file."""

    def add(self, seconds: float, jpeg: bytes) -> None:
        """Raises OSError when the frame does not fit, and leaves the film as it was."""
        block = _element(SIMPLE_BLOCK, KEY_FRAME_OF_TRACK_1, jpeg)
        cluster = _element(CLUSTER, _number(TIMESTAMP, round(seconds * 1000)), block)
        try:
            self._write(self.length, cluster)
        except OSError:
            self._file.truncate(self.length)
            raise
        self.length, self._frames = self.length + len(cluster), self._frames + 1
        self._write(0, self._header(seconds + self._usual_gap, self._frames, self.length))

    def close(self) -> None:
        self._file.close()

    def _write(self, place: int, data: bytes) -> None:
        self._file.seek(place)
        while data:
            data = data[self._file.write(data) :]

    def _header(self, seconds: float, frames: int, file_length: int) -> bytes:
        """Always of one length, so that it can be written over."""
        versions = _number(DOC_TYPE_VERSION, 2), _number(DOC_TYPE_READ_VERSION, 2)
        start = _element(EBML, _element(DOC_TYPE, b"matroska"), *versions)
        duration = _element(DURATION, struct.pack(">d", seconds * 1000))
        info = _element(INFO, _number(TIMESTAMP_SCALE, MILLISECOND), duration)
        track = _element(
            TRACK,
            *(_number(each, 1) for each in (TRACK_NUMBER, TRACK_UID, TRACK_TYPE)),
            _element(CODEC, b"V_MJPEG"),
            # The mean, from which players work out how many frames there are.
            _number(FRAME_DURATION, round(seconds * 1000 * MILLISECOND / frames)),
            _element(VIDEO, _number(WIDTH, self._size[0]), _number(HEIGHT, self._size[1])),
        )
        rest = max(file_length - len(start) - len(_heading(SEGMENT, 0)), 0)
        return start + _heading(SEGMENT, rest) + info + _element(TRACKS, track)


def _heading(name: int, length: int) -> bytes:
    return name.to_bytes((name.bit_length() + 7) // 8) + b"\x01" + length.to_bytes(7)


def _element(name: int, *parts: bytes) -> bytes:
    return b"".join((_heading(name, sum(map(len, parts))), *parts))


def _number(name: int, value: int) -> bytes:
    return _element(name, value.to_bytes(8))
