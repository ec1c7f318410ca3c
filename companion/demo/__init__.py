"""A simulated table with simulated players, seen by the app only through a camera and buttons."""

from companion.demo.demo import Demo
from companion.demo.players.script import Press, Slips

__all__ = ["Demo", "Press", "Slips"]
