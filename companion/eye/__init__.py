"""The released names of what is in `companion.vision_process`."""

from companion.vision_process import CameraState as EyeState
from companion.vision_process import Preview
from companion.vision_process import VisionClient as Eye

__all__ = ["Eye", "EyeState", "Preview"]
