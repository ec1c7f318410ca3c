"""The camera and vision, in a process of their own. The app talks to it through a `VisionClient`."""

from companion.vision_process.client import CameraState, VisionClient
from companion.vision_process.messages import Preview

__all__ = ["CameraState", "Preview", "VisionClient"]
