"""A simulated table with simulated players, seen by the app only through a camera and buttons."""

from companion.demo.demo import Demo, showpiece
from companion.demo.players.script import SimulatedPress, Slips

Press = SimulatedPress  # Its released name.

__all__ = ["Demo", "Press", "SimulatedPress", "Slips", "showpiece"]
