"""A webcam, through OpenCV."""

import os
import queue
import struct
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import cv2

from hardware.calibration import Calibration, LockResult, Outline
from hardware.camera import (
    FRAMES_A_SECOND,
    TIMEOUT_SECONDS,
    CameraError,
    Frame,
    NoCameraError,
    Picture,
    frame_of,
    quiet_opencv,
)
from hardware.metering import Meter, cloth_meter, find_exposure, meter_on_cards
from hardware.room_light import CHANGE, RoomLight, cell_levels, light_between

T = TypeVar("T")

WANTED_SIZE = (2560, 1440)
"""Pixels. The driver gives its nearest mode; 4K would cost a Pi more to decode than it adds."""
SETTLE_FRAMES = 15
"""Webcams say nothing of their state, and most have found focus and exposure within a second and a half."""
SETTLE_ROUNDS = 8
"""Further waits of a second each, for a white balance that is still on the move."""
SETTLED = 0.015
"""Log ratio by which any colour may change in a second once it has come to rest."""
LONGEST_EXPOSURE = 1000
"""Video4Linux's tenths of a millisecond. Any longer, and frames come late."""
APPLY_FRAMES = 4
"""Frames before a new setting shows in the picture."""
OPENING_TIMEOUTS = 3
"""A webcam's first frame takes up to several seconds."""
EXPOSURE_MANUAL, EXPOSURE_AUTOMATIC = 1, 3
VIDIOC_S_CTRL, POWER_LINE_FREQUENCY = 0xC008561C, 0x00980918
"""Video4Linux's numbers. OpenCV has no property for the mains frequency."""


@dataclass(frozen=True, slots=True)
class Webcam:
    """A connected webcam: the path or number by which OpenCV opens it, and its name for people."""

    device: str | int
    name: str


def find_webcams(system: Path = Path("/")) -> list[Webcam]:
    """A Pi has dozens of /dev/video nodes that are not cameras, and each webcam adds one for metadata."""
    if sys.platform != "linux":
        return [Webcam(0, "Webcam")]
    found = []
    nodes = (system / "sys/class/video4linux").glob("video*")
    for node in sorted(nodes, key=lambda node: int(node.name.removeprefix("video"))):
        with suppress(OSError):
            is_webcam = (node / "device/driver").resolve().name == "uvcvideo"
            if is_webcam and (node / "index").read_text().strip() == "0":
                found.append(Webcam(str(system / "dev" / node.name), (node / "name").read_text().strip()))
    return found


class UsbCamera:
    """The `Camera` for a webcam.

    One thread owns the device and drains it, so that frames are fresh and no call waits for ever.
    """

    def __init__(
        self,
        device: str | None = None,
        *,
        mains_hz: int = 50,
        timeout: float = TIMEOUT_SECONDS,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
        system: Path = Path("/"),
    ) -> None:
        webcams = [Webcam(device, device)] if device else find_webcams(system)
        if not webcams:
            raise NoCameraError("No USB camera is connected.")
        self._webcam, self._timeout, self._clock, self._sleep = webcams[0], timeout, clock, sleep
        self._requests: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._closed = threading.Event()
        self._room = RoomLight()
        self.calibration = Calibration()
        self._due = clock()
        self._device = _open_webcam(self._webcam, mains_hz)
        self._draining = threading.Thread(target=self._drain, daemon=True)
        self._draining.start()
        try:
            height, width = self._ask(self._retrieve, OPENING_TIMEOUTS * timeout).shape[:2]
        except CameraError as error:
            self.close()
            raise _busy(self._webcam) from error
        self._size = f"{width}x{height}"

    @property
    def description(self) -> str:
        return f"USB camera {self._webcam.name}, {self._size}"

    def read(self) -> Frame:
        frame = self._capture()
        if self._room.has_changed(frame.at, frame.small):
            self._hold_light(cloth_meter(self.calibration))
            return self._capture()
        return frame

    def lock(self) -> None:
        scan = self.calibration.lens is None
        self._set(cv2.CAP_PROP_AUTOFOCUS, scan)
        self._hold_light(cloth_meter(self.calibration))
        self._hold(cv2.CAP_PROP_AUTOFOCUS, 0, cv2.CAP_PROP_FOCUS, self.calibration.lens)

    def calibrate(self, cards: Sequence[Outline]) -> LockResult:
        """A webcam does not say whether it found the focus."""
        self._set(cv2.CAP_PROP_AUTOFOCUS, 1)
        calibration, exposed = meter_on_cards(cards, self.calibration, self._hold_light)
        lens = self._hold(cv2.CAP_PROP_AUTOFOCUS, 0, cv2.CAP_PROP_FOCUS)
        self.calibration = replace(calibration, lens=lens)
        return LockResult(exposed)

    def close(self) -> None:
        self._closed.set()
        self._draining.join(self._timeout)

    def _capture(self) -> Frame:
        self._sleep(max(0.0, self._due - self._clock()))
        self._due = self._clock() + 1 / FRAMES_A_SECOND
        picture = self._ask(self._retrieve, self._timeout)
        return frame_of(self._clock(), picture)

    def _after(self, frames: int) -> Frame:
        for _ in range(frames - 1):
            self._capture()
        return self._capture()

    def _hold_light(self, meter: Meter | None) -> tuple[Frame, bool | None]:
        settled = self._settle()
        self._hold(cv2.CAP_PROP_AUTO_WB, 0, cv2.CAP_PROP_WB_TEMPERATURE)
        exposure = self._hold(cv2.CAP_PROP_AUTO_EXPOSURE, EXPOSURE_MANUAL, cv2.CAP_PROP_EXPOSURE)
        exposed = None
        if meter and exposure:
            held, exposed = find_exposure(partial(self._expose, exposure), meter)
            keep = abs(meter(held)) <= abs(meter(settled)) or exposed
        else:
            held = self._after(APPLY_FRAMES)
            keep = light_between(cell_levels(settled.small), cell_levels(held.small)) <= CHANGE / 2
        if not keep:
            # Many webcams do not report what their automatic mode chose, and jump when it is turned off.
            held = self._settle()
        self._room = RoomLight(held.small)
        return held, exposed

    def _settle(self) -> Frame:
        self._ask(self._set_automatic_light, self._timeout)
        frame = self._after(SETTLE_FRAMES - FRAMES_A_SECOND)
        for _ in range(1 + SETTLE_ROUNDS):
            before, frame = frame, self._after(FRAMES_A_SECOND)
            if light_between(cell_levels(before.small), cell_levels(frame.small)) <= SETTLED:
                break
        return frame

    def _expose(self, automatic: float, stops: float) -> Frame:
        longest = max(automatic, LONGEST_EXPOSURE)
        self._set(cv2.CAP_PROP_EXPOSURE, min(max(round(automatic * 2**stops), 1), longest))
        return self._after(APPLY_FRAMES)

    def _hold(self, mode: int, manual: int, control: int, value: float | None = None) -> float | None:
        """Hold a control at a value, or where it stands. Returns that, or None if the webcam will not."""

        def hold() -> float | None:
            chosen = self._device.get(control) if value is None else value
            if chosen < 0 or not self._device.set(mode, manual):
                return None
            self._device.set(control, chosen)
            return chosen

        return self._ask(hold, self._timeout)

    def _set(self, control: int, value: float) -> None:
        self._ask(partial(self._device.set, control, float(value)), self._timeout)

    def _ask(self, request: Callable[[], T], timeout: float) -> T:
        """Have the device's thread do something after its next frame."""
        if self._closed.is_set():
            raise CameraError("The USB camera has been closed.")
        answer: Future[T] = Future()
        self._requests.put((request, answer))
        try:
            return answer.result(timeout if self._draining.is_alive() else 0)
        except (TimeoutError, cv2.error) as error:
            raise CameraError("The USB camera sends no pictures; it may have been unplugged.") from error

    def _drain(self) -> None:
        with suppress(cv2.error):
            while not self._closed.is_set() and self._device.grab():
                with suppress(queue.Empty):
                    request, answer = self._requests.get_nowait()
                    try:
                        answer.set_result(request())
                    except (CameraError, cv2.error) as error:
                        answer.set_exception(error)
            # A webcam keeps its settings for the next program.
            self._set_automatic()
        self._device.release()

    def _retrieve(self) -> Picture:
        # A busy USB bus spoils a frame now and then.
        for _ in range(APPLY_FRAMES):
            found, picture = self._device.retrieve()
            if found:
                return cast(Picture, picture)
            self._device.grab()
        raise CameraError("The USB camera sends damaged pictures.")

    def _set_automatic(self) -> None:
        self._device.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        self._set_automatic_light()

    def _set_automatic_light(self) -> None:
        self._device.set(cv2.CAP_PROP_AUTO_EXPOSURE, EXPOSURE_AUTOMATIC)
        self._device.set(cv2.CAP_PROP_AUTO_WB, 1)


def _open_webcam(webcam: Webcam, mains_hz: int) -> cv2.VideoCapture:
    if isinstance(webcam.device, str):
        if not Path(webcam.device).exists():
            raise NoCameraError(f"No camera is connected at {webcam.device}.")
        if not os.access(webcam.device, os.R_OK | os.W_OK):
            raise CameraError(f"{webcam.device} may only be used by members of the group 'video'.")
        _set_mains(webcam.device, mains_hz)
    with quiet_opencv():
        device = cv2.VideoCapture(webcam.device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
    if not device.isOpened():
        raise _busy(webcam)
    # Uncompressed, USB 2 carries only a few large frames a second.
    device.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    device.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
    device.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
    return device


def _set_mains(device: str, mains_hz: int) -> None:
    import fcntl

    with suppress(OSError), Path(device).open("rb", buffering=0) as node:
        fcntl.ioctl(node, VIDIOC_S_CTRL, struct.pack("Ii", POWER_LINE_FREQUENCY, 1 if mains_hz == 50 else 2))


def _busy(webcam: Webcam) -> CameraError:
    return CameraError(f"The USB camera {webcam.name} gives no picture; another program may be using it.")
