"""A stand-in for libcamera, under the real picamera2.

It has the real modules' modes and controls, pads its rows, meters its scene by libcamera's rule, and models
white balance and focus crudely.
It proves nothing about optics or about a real sensor's timing.
"""

import os
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from types import SimpleNamespace

import cv2
import numpy as np

from tests.hardware.fake_sensor import automatic_brightness, developed


@dataclass
class Size:
    width: int
    height: int


@dataclass
class Rectangle:
    x: int
    y: int
    width: int
    height: int


Orientation = Enum(
    "Orientation", [f"Rotate{turn}{mirror}" for turn in (0, 90, 180, 270) for mirror in ("", "Mirror")]
)
StreamRole = Enum("StreamRole", "StillCapture Raw VideoRecording Viewfinder")
ControlType = Enum("ControlType", "Rectangle Size Other")
PixelFormat = str
SensorConfiguration = SimpleNamespace
Request = SimpleNamespace(Status=Enum("Status", "Complete Cancelled"))
FrameMetadata = SimpleNamespace(Status=Enum("Status", "Success Error"))


class Transform:
    def __init__(self, other=None, hflip=0, vflip=0, transpose=0):
        self.hflip, self.vflip, self.transpose = hflip, vflip, transpose
        if other is not None:
            vars(self).update(vars(other))

    def __str__(self):
        return str(vars(self))


class ColorSpace:
    YcbcrEncoding = Enum("YcbcrEncoding", "Null Rec601 Rec709")
    Range = Enum("Range", "Full Limited")

    def __init__(self, other):
        vars(self).update(vars(other))

    def __str__(self):
        return self.primaries

    @classmethod
    def _named(cls, name, encoding, span):
        encoding, span = cls.YcbcrEncoding[encoding], cls.Range[span]
        return cls(SimpleNamespace(primaries=name, transferFunction=name, ycbcrEncoding=encoding, range=span))

    Sycc = classmethod(lambda cls: cls._named("Sycc", "Rec601", "Full"))
    Smpte170m = classmethod(lambda cls: cls._named("Smpte170m", "Rec601", "Limited"))
    Rec709 = classmethod(lambda cls: cls._named("Rec709", "Rec709", "Limited"))
    Raw = classmethod(lambda cls: cls._named("Raw", "Null", "Full"))


_libcamera = SimpleNamespace(ColorSpace=ColorSpace, Transform=Transform)


@dataclass(frozen=True)
class ControlId:
    name: str
    type: ControlType = ControlType.Other


COMMON_CONTROLS = (
    *("ExposureTime", "ExposureTimeMode", "AnalogueGain", "AnalogueGainMode", "AwbEnable", "ColourGains"),
    *("AeFlickerMode", "AeFlickerPeriod", "FrameDurationLimits", "NoiseReductionMode", "ScalerCrop"),
)
FOCUS_CONTROLS = ("AfMode", "AfTrigger", "LensPosition")
controls = SimpleNamespace(
    **{name: ControlId(name) for name in COMMON_CONTROLS + FOCUS_CONTROLS},
    AfModeEnum=IntEnum("AfModeEnum", "Manual Auto Continuous", start=0),
    AfTriggerEnum=IntEnum("AfTriggerEnum", "Start Cancel", start=0),
    AfStateEnum=IntEnum("AfStateEnum", "Idle Scanning Focused Failed", start=0),
    draft=SimpleNamespace(NoiseReductionModeEnum=Enum("Noise", "Fast Minimal HighQuality")),
)

# Each mode's size, and how much of the sensor it sees.
IMX708 = {(1536, 864): (3072, 1728), (2304, 1296): (4608, 2592), (4608, 2592): (4608, 2592)}
MODULES = {
    "imx708": (10, IMX708),
    "imx708_wide": (10, IMX708),
    "imx219": (
        10,
        {
            (640, 480): (1280, 960),
            (1640, 1232): (3280, 2464),
            (1920, 1080): (1920, 1080),
            (3280, 2464): (3280, 2464),
        },
    ),
    "imx477": (
        12,
        {
            (1332, 990): (2664, 1980),
            (2028, 1080): (4056, 2160),
            (2028, 1520): (4056, 3040),
            (4056, 3040): (4056, 3040),
        },
    ),
    "ov5647": (10, {(1296, 972): (2592, 1944), (1920, 1080): (1928, 1080), (2592, 1944): (2592, 1944)}),
}


class CameraConfiguration(list):
    Status = Enum("Status", "Valid Adjusted Invalid")
    sensor_config = None
    at = list.__getitem__

    def __init__(self, streams, alignment):
        super().__init__(streams)
        self.alignment = alignment

    def validate(self):
        for each in self:
            row = each.size.width * {"YUV420": 1, "RGB888": 3, "BGR888": 3}.get(each.pixel_format, 4)
            each.stride = -(-row // self.alignment) * self.alignment
            each.frame_size = (
                each.stride * each.size.height * (3 if each.pixel_format == "YUV420" else 2) // 2
            )
        return self.Status.Valid


class Stream:
    def __init__(self, configuration):
        self.configuration = configuration


class Buffer:
    metadata = SimpleNamespace(status=FrameMetadata.Status.Success)

    def __init__(self, size):
        self.memory = np.zeros(size, np.uint8)
        self.shows = None


class Allocator:
    """In place of picamera2's DMA buffers."""

    class sync:
        def __init__(self, allocator, buffer, write):
            self.memory = buffer.memory

        def __enter__(self):
            return self.memory.data

        def __exit__(self, *error):
            pass

    def allocate(self, configuration, use_case):
        self.all = {
            each.stream: [Buffer(each.frame_size) for _ in range(each.buffer_count)] for each in configuration
        }

    def buffers(self, stream):
        return self.all[stream]

    def acquire(self, buffers):
        pass

    release = acquire


@dataclass
class CaptureRequest:
    cookie: int
    buffers: dict = field(default_factory=dict)
    controls: dict = field(default_factory=dict)
    metadata: dict = field(default_factory=dict)
    status: Request.Status = Request.Status.Complete

    def add_buffer(self, stream, buffer):
        self.buffers[stream] = buffer

    def set_control(self, control, value):
        self.controls[control] = value

    def reuse(self):
        self.controls = {}


class Camera:
    GOOD_EXPOSURE = 25_000 * 2.0
    """Microseconds times gain that show the scene as it is, in a light of 1."""

    def __init__(self, model, scene, alignment=64, id="/base/soc/i2c0mux/i2c@1/sensor@1a"):
        self.id, self.scene, self.alignment = id, scene, alignment
        self.bit_depth, self.modes = MODULES[model]
        self.properties = {ControlId("Model"): model, ControlId("ColorFilterArrangement"): 0}
        self.offered = COMMON_CONTROLS + (FOCUS_CONTROLS if model.startswith("imx708") else ())
        self.mode = max(self.modes)
        self.light, self.sharp_at, self.scan_frames, self.scans = 1.0, 1.3, 8, 0
        self.right_colour_gains = self.colour_gains = (1.8, 1.6)
        self.acquired = self.ribbon_loose = self.running = False
        self.set = {}
        self.queued = deque()

    @property
    def controls(self):
        limits = {"ScalerCrop": Rectangle(0, 0, *self.modes[self.mode]), "AnalogueGain": 16.0}
        return {
            ControlId(name): SimpleNamespace(min=1, max=limits.get(name, 1_000_000), default=None)
            for name in self.offered
        }

    def acquire(self):
        if self.acquired:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self.acquired = True

    def release(self):
        self.acquired = False

    def generate_configuration(self, roles):
        formats = SimpleNamespace(
            pixel_formats=[f"SRGGB{self.bit_depth}_CSI2P"],
            sizes=lambda _: [Size(*size) for size in self.modes],
        )
        streams = [SimpleNamespace(formats=formats) for _ in roles]
        for each in streams:
            each.stream = Stream(each)
        return CameraConfiguration(streams, self.alignment)

    def configure(self, configuration):
        size = configuration.sensor_config.output_size
        self.mode = size.width, size.height

    def create_request(self, cookie):
        return CaptureRequest(cookie)

    def queue_request(self, request):
        self.queued.append(request)

    def start(self, first_controls):
        self.set = {control.name: value for control, value in first_controls.items()}
        self.focus = deque([controls.AfStateEnum.Idle])
        self.running = True
        self.thread = threading.Thread(target=self._film, daemon=True)
        self.thread.start()

    def stop(self):
        self.running = False
        self.thread.join()
        self.queued.clear()

    def _film(self):
        while self.running:
            time.sleep(0.002)
            if self.queued and not self.ribbon_loose:
                CameraManager.singleton().complete(self._expose(self.queued.popleft()))

    def _expose(self, request):
        asked = {control.name: value for control, value in request.controls.items()}
        self.set |= asked
        if "AfTrigger" in asked:
            states = controls.AfStateEnum
            outcome = states.Focused if self.sharp_at else states.Failed
            self.focus, self.scans = deque([states.Scanning] * self.scan_frames + [outcome]), self.scans + 1
        scene = self.scene
        if self.set.get("ExposureTimeMode") and self.set.get("AnalogueGainMode"):
            exposure, gain = self.set["ExposureTime"], self.set["AnalogueGain"]
        else:
            wanted = self.GOOD_EXPOSURE * automatic_brightness(scene) / self.light
            exposure = round(min(wanted, 25_000 if wanted < 16 * 25_000 else 60_000))
            gain = wanted / exposure
        gain = min(max(gain, 1.0), 16.0)
        if self.set.get("AwbEnable", True):
            pairs = zip(self.colour_gains, self.right_colour_gains, strict=True)
            self.colour_gains = tuple(now + 0.05 * (right - now) for now, right in pairs)
        metadata = {"ExposureTime": exposure, "AnalogueGain": gain, "ColourGains": self.colour_gains}
        if "AfMode" in self.offered:
            metadata["AfState"] = self.focus.popleft() if len(self.focus) > 1 else self.focus[0]
            metadata["LensPosition"] = self.sharp_at or 9.0
        request.metadata = {ControlId(name): value for name, value in metadata.items()}
        picture = developed(scene, self.light * exposure * gain / self.GOOD_EXPOSURE)
        for stream, buffer in request.buffers.items():
            is_raw = stream.configuration.pixel_format.startswith("S")
            if not is_raw and not np.array_equal(buffer.shows, picture):
                self._draw(stream.configuration, buffer.memory, picture)
                buffer.shows = picture
        return request

    def _draw(self, stream, memory, picture):
        width, height = stream.size.width, stream.size.height
        picture = cv2.resize(picture, (width, height), interpolation=cv2.INTER_NEAREST)
        if stream.pixel_format == "YUV420":
            assert str(stream.color_space) == "Smpte170m", "the only YUV that this camera can draw"
            padded = np.pad(picture, ((0, 0), (0, stream.stride - width), (0, 0)))
            memory[:] = cv2.cvtColor(padded, cv2.COLOR_BGR2YUV_I420).ravel()
        else:
            ordered = {"RGB888": picture, "BGR888": picture[..., ::-1]}[stream.pixel_format]
            memory.reshape(height, -1)[:, : width * 3] = ordered.reshape(height, -1)


class CameraManager:
    _only = None

    def __init__(self):
        self.cameras = []
        self.event_fd = os.eventfd(0, os.EFD_NONBLOCK)
        self._ready = deque()

    @classmethod
    def singleton(cls):
        cls._only = cls._only or cls()
        return cls._only

    def complete(self, request):
        self._ready.append(request)
        os.eventfd_write(self.event_fd, 1)

    def get_ready_requests(self):
        try:
            count = os.eventfd_read(self.event_fd)
        except BlockingIOError:
            return []
        return [self._ready.popleft() for _ in range(count)]
