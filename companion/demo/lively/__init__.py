"""Play as real footage shows it: hands stay in view, arms overlap, and nobody waits for the app."""

from companion.demo.lively.lively_table import LivelyTable
from companion.demo.lively.timeline import Liveliness

__all__ = ["Liveliness", "LivelyTable"]
