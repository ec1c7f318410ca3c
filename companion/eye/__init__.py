"""The camera and vision, in a process of their own, and the set-up of the table that they watch."""

from companion.eye.handle import Eye, EyeState
from companion.eye.messages import Preview

__all__ = ["Eye", "EyeState", "Preview"]
