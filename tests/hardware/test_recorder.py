import os
import resource
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from hardware.camera import Frame, frame_of
from hardware.file_camera import FileCamera
from hardware.matroska import MatroskaWriter
from hardware.recorder import MOST_WAITING, SPARE_BYTES, Recorder

KILLED_WHILE_RECORDING = """
import os, pathlib, signal, sys, time
import numpy as np
from hardware.camera import frame_of
from hardware.recorder import Recorder

recorder = Recorder(pathlib.Path(sys.argv[1]))
for at in map(float, sys.argv[2:]):
    recorder.add(frame_of(at, np.full((90, 160, 3), 200, np.uint8)))
    while recorder.seconds <= at and not recorder.over:
        time.sleep(0.001)
os.kill(os.getpid(), signal.SIGKILL)
"""


def grey(level):
    return np.full((90, 160, 3), level, np.uint8)


def played(path):
    return [(frame.at, int(frame.full()[45, 80, 0])) for frame in iter(FileCamera(path).read, None)]


def record(path, frames):
    recorder = Recorder(path)
    for frame in frames:
        recorder.add(frame)
    recorder.stop(wait=60)
    return recorder


def test_frames_are_replayed_at_their_own_uneven_times(tmp_path):
    path = tmp_path / "new/film.mkv"
    recorder = record(path, [frame_of(500 + at, grey(200)) for at in (0, 0.113, 3.75)])
    assert played(path) == [(at, pytest.approx(200, abs=3)) for at in (0, 0.113, 3.75)]
    assert (recorder.seconds, recorder.problem, recorder.over) == (pytest.approx(3.85), "", True)


def test_a_killed_recording_keeps_every_frame_its_time_and_the_films_length(tmp_path):
    path, times = tmp_path / "film.mkv", (0, 0.113, 0.25, 1.5, 3.75)
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_RECORDING, path, *map(str, times)])
    assert killed.returncode == -signal.SIGKILL
    assert played(path) == [(at, pytest.approx(200, abs=3)) for at in times]
    assert cv2.VideoCapture(str(path)).get(cv2.CAP_PROP_FRAME_COUNT) == len(times)


def test_a_disk_that_hangs_drops_frames_and_holds_nothing_up(tmp_path):
    # Opening a pipe waits for its reader.
    os.mkfifo(path := tmp_path / "film.mkv")
    recorder, fetched = Recorder(path), []
    for number in range(100):
        recorder.add(Frame(number / 10, grey(0), lambda: fetched.append(1) or grey(0)))
    assert len(fetched) <= MOST_WAITING + 1
    with path.open("rb"):
        recorder.stop(wait=60)


def test_it_stops_before_the_disk_is_full_and_what_was_filmed_plays(tmp_path, monkeypatch):
    free = iter([2 * SPARE_BYTES, 2 * SPARE_BYTES, SPARE_BYTES])
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=next(free)))
    recorder = record(tmp_path / "film.mkv", [frame_of(at, grey(90)) for at in (0, 1, 2)])
    assert recorder.problem.endswith("film.mkv cannot be written: no space left on device.")
    assert [at for at, _ in played(tmp_path / "film.mkv")] == [0, 1]


def test_half_a_frame_is_not_left_in_the_film(tmp_path):
    record(path := tmp_path / "film.mkv", [frame_of(0, grey(90))])
    jpeg = path.read_bytes()[path.read_bytes().index(b"\xff\xd8\xff") :]
    film = MatroskaWriter(path, (160, 90), 0.1)
    film.add(0, jpeg)
    whole, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole) + 100, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            film.add(0.1, jpeg)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        film.close()
    assert path.read_bytes() == whole
