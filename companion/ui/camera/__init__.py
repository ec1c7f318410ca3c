"""What the camera sees, and setting up the table on it."""

from companion.ui.camera.camera_page import CameraPage
from companion.ui.camera.set_up import SetUpPage

__all__ = ["CameraPage", "SetUpPage"]
