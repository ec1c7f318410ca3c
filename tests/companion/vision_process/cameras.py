"""Cameras that fail as real ones do. They run in the vision process, and are steered through files."""

import time

import cv2
import numpy as np

from assets import ASSETS
from hardware.calibration import Calibration, LockResult
from hardware.camera import CameraError, frame_of
from hardware.usb_camera import UsbCamera
from tests.hardware.fake_webcam import Webcam


class FolderCamera:
    """Shows `table.png`, and does whatever the file `fault` names."""

    description = "A folder"
    sleep = staticmethod(time.sleep)

    def __init__(self, folder):
        self._folder, self._frames, self._shown = folder, 0, None
        if self._fault in ("absent", "busy"):
            raise CameraError(f"The camera is {self._fault}.")

    @property
    def _fault(self):
        path = self._folder / "fault"
        return path.read_text() if path.exists() else ""

    def read(self):
        self.sleep(0.05)
        match self._fault:
            case "unplugged":
                raise CameraError("The camera is unplugged.")
            case "bug":
                raise KeyError("bug")
            case "ended":
                return None
            case "hung":
                (self._folder / "hanging").touch()
                time.sleep(600)
        path = self._folder / "table.png"
        if (stamp := path.stat().st_mtime_ns) != self._shown:
            self._shown, self._picture = stamp, cv2.imread(str(path))
        self._frames += 1
        return frame_of(self._frames / 10, self._picture)

    def lock(self):
        with (self._folder / "locks").open("a") as locks:
            locks.write("x")

    def close(self):
        (self._folder / "closed").touch()


class UnfocusedCamera(FolderCamera):
    calibration = Calibration()

    def calibrate(self, cards):
        return LockResult(focused=False)


class FolderWebcam(Webcam):
    """Meters `table.png` as a real one would."""

    def __init__(self, folder):
        self._path, self._stamp = folder / "table.png", None
        super().__init__(None, size=(640, 360))

    def look(self):
        if (stamp := self._path.stat().st_mtime_ns) != self._stamp:
            self._stamp, self.scene = stamp, cv2.imread(str(self._path))


def open_webcam(folder, speed=8):
    """The real UsbCamera on that webcam, on a clock that runs so many times too fast."""
    cv2.VideoCapture = FolderWebcam(folder).open
    (folder / "video0").touch()
    return UsbCamera(
        str(folder / "video0"),
        timeout=30,
        clock=lambda: speed * time.monotonic(),
        sleep=lambda seconds: time.sleep(seconds / speed),
    )


def table_with(face=None):
    """Dark baize, with one of our faces or a picture lying a quarter of the way across."""
    table = np.full((360, 640, 3), (30, 70, 25), np.uint8)
    if face is not None:
        art = cv2.imread(str(ASSETS / f"packs/cinderella/{face}.png")) if isinstance(face, str) else face
        table[110:250, 115:205] = cv2.resize(art, (90, 140), interpolation=cv2.INTER_AREA)
    return table


def show(folder, picture):
    cv2.imwrite(str(folder / "next.png"), picture)
    (folder / "next.png").replace(folder / "table.png")
