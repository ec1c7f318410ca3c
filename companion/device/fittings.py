"""The released names of what is in `companion.device.peripherals`."""

from companion.device.peripherals import Peripherals as Fittings
from companion.device.peripherals import open_peripherals as open_fittings

__all__ = ["Fittings", "open_fittings"]
