"""Cameras that fail as real ones do. They run in the vision process, and are steered through files."""

import time

import cv2

from hardware.camera import CameraError, frame_of


class FolderCamera:
    """Shows `table.png`, and does whatever the file `fault` names."""

    description = "A folder"

    def __init__(self, folder):
        self._folder, self._frames, self._shown = folder, 0, None
        if self._fault in ("absent", "busy"):
            raise CameraError(f"The camera is {self._fault}.")

    @property
    def _fault(self):
        path = self._folder / "fault"
        return path.read_text() if path.exists() else ""

    def read(self):
        time.sleep(0.05)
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


def show(folder, picture):
    cv2.imwrite(str(folder / "next.png"), picture)
    (folder / "next.png").replace(folder / "table.png")
