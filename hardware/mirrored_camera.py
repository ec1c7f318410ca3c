"""A camera whose picture is flipped left to right, to undo a mirror or a webcam's selfie mode."""

from functools import cache
from typing import cast

import cv2

from hardware.camera import Camera, Frame, Picture


class MirroredCamera:
    """Wraps another camera, and flips each of its frames left to right."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera

    @property
    def description(self) -> str:
        return f"{self._camera.description}, flipped left to right"

    def read(self) -> Frame | None:
        frame = self._camera.read()
        return frame and mirror_image(frame)

    def lock(self) -> None:
        self._camera.lock()

    def close(self) -> None:
        self._camera.close()


def mirror_image(frame: Frame) -> Frame:
    return Frame(frame.at, _flipped(frame.small), cache(lambda: _flipped(frame.full())))


def _flipped(picture: Picture) -> Picture:
    return cast(Picture, cv2.flip(picture, 1))
