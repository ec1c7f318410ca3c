"""The vision process's own work, done here on the test's clock, so that no outcome depends on the load."""

import math
import time
from queue import SimpleQueue

from companion.vision_process.messages import Stopped
from companion.vision_process.server import frame_by_frame
from hardware.camera import FRAMES_A_SECOND
from hardware.recorder import Recorder


class LockstepProcess:
    """Stands where `ChildProcess` does, and reads one frame for each tenth of a second on the clock."""

    pid = None

    def __init__(self, open_camera, cache, clock):
        self._clock, self._inbox, self._said, self._frame = clock, SimpleQueue(), [], None
        self._work = frame_by_frame(lambda: _unpaced(open_camera()), cache, self._inbox, self._said.append)

    def send(self, order):
        self._inbox.put(order)

    def news(self):
        if (frame := math.floor(self._clock() * FRAMES_A_SECOND + 1e-6)) != self._frame:
            self._frame = frame
            next(self._work, None)
        said, self._said[:] = self._said[:], []
        return [(self._clock(), message) for message in said]

    def end(self):
        self._work.close()

    def kill(self):
        self.end()
        self._said.append(Stopped("The camera's process stopped."))


class LockstepRecorder(Recorder):
    """The test's clock stands still while a frame is written."""

    def add(self, frame):
        written = self.seconds
        super().add(frame)
        while self.seconds == written and not self.over:
            time.sleep(0.001)


def _unpaced(camera):
    """The test's clock sets the pace, so the camera need not wait, and readings need no thread."""
    camera.unpaced = True
    if hasattr(camera, "sleep"):
        camera.sleep = lambda seconds: None
    return camera
