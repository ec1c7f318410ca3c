import sys
from contextlib import ExitStack, closing
from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware.pi_camera import PiCamera
from hardware.usb_camera import UsbCamera
from tests.hardware import fake_libcamera, fake_webcam


class Clock:
    def __init__(self):
        self.now = 100.0

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def pins():
    return MockFactory(pin_class=MockPWMPin)


@pytest.fixture
def scene():
    """Blue, green, red and grey quarters, clockwise from the top left. Metering leaves them as they are."""
    return np.array([[(150, 40, 40), (40, 150, 40)], [(217, 217, 217), (40, 40, 150)]], np.uint8)


@pytest.fixture
def libcamera(monkeypatch):
    """The real picamera2, over a fake libcamera with no camera yet."""
    monkeypatch.setitem(sys.modules, "libcamera", fake_libcamera)
    for unused in ("kms", "prctl", "pidng", "pidng.camdefs", "pidng.core"):
        monkeypatch.setitem(sys.modules, unused, MagicMock())
    import picamera2.picamera2

    monkeypatch.setattr(picamera2.picamera2, "DmaAllocator", fake_libcamera.Allocator)
    manager = fake_libcamera.CameraManager.singleton()
    manager.cameras = []
    return manager


@pytest.fixture
def pi(libcamera, scene, clock, monkeypatch):
    """Connect a module to a Pi 4 or 5 and open it. Returns the module and the camera."""
    from picamera2 import Picamera2, Platform

    def connect(model="imx708", board=5, **options):
        monkeypatch.setattr(Picamera2, "platform", Platform.PISP if board == 5 else Platform.VC4)
        # A Pi 4 is given rows so wide that even the small stream is padded.
        module = fake_libcamera.Camera(model, scene, alignment=64 if board == 5 else 512)
        libcamera.cameras = [module]
        return module, opened.enter_context(closing(PiCamera(clock=clock, **options)))

    with ExitStack() as opened:
        yield connect


@pytest.fixture
def webcam(scene, monkeypatch):
    device = fake_webcam.Webcam(scene)
    monkeypatch.setattr(cv2, "VideoCapture", device.open)
    yield device
    device.test_over.set()


@pytest.fixture
def usb(webcam, clock, tmp_path):
    node = tmp_path / "video0"
    node.touch()

    def connect(**options):
        return opened.enter_context(closing(UsbCamera(str(node), clock=clock, sleep=clock.sleep, **options)))

    with ExitStack() as opened:
        yield connect


@pytest.fixture
def film(scene, tmp_path):
    """Eight frames at 5 a second."""
    path = tmp_path / "table: one.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 5, (1280, 720))
    for _ in range(8):
        writer.write(cv2.resize(scene, (1280, 720), interpolation=cv2.INTER_NEAREST))
    writer.release()
    return path
