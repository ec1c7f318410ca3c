"""Opens the Pi's GPIO header, and turns its libraries' errors into plain sentences."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from hardware.errors import HardwareError

PinFactory = Any
"""One of gpiozero's pin factories, which have no types."""

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
"""The header's chip on a Pi 5, a Pi 4 and older ones. Its number moves between kernels; its label stays."""


class PinError(HardwareError):
    """GPIO is missing, forbidden or busy."""


def open_header(system: Path = Path("/")) -> PinFactory:
    """Made here, since gpiozero guesses the chip, and on failure only warns and tries other libraries."""
    if os.environ.get("GPIOZERO_PIN_FACTORY", "").lower() == "mock":
        from gpiozero import Device
        from gpiozero.pins.mock import MockFactory, MockPWMPin

        # Kept where gpiozero keeps its own, so that whoever asked for mock pins can reach them.
        Device.pin_factory = Device.pin_factory or MockFactory(pin_class=MockPWMPin)
        return Device.pin_factory
    chips = sorted(
        int(chip.name.removeprefix("gpiochip")) for chip in (system / "dev").glob("gpiochip[0-9]*")
    )
    if not chips:
        raise PinError("This computer has no GPIO pins.")
    lgpio = _import_lgpio()
    chip = _header_chip(lgpio, chips)
    try:
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=chip)
    except Exception as error:
        raise PinError(f"The GPIO header cannot be opened: {_reason(error)}.") from error


@contextmanager
def pin_errors(pin: int) -> Iterator[None]:
    """gpiozero and lgpio share no family of errors, so whatever a pin raises is put into words here."""
    try:
        yield
    except Exception as error:
        reason = _reason(error)
        if "busy" in reason.lower() or "in use" in reason:
            raise PinError(f"GPIO {pin} is in use by another program.") from error
        raise PinError(f"GPIO {pin} cannot be used: {reason}.") from error


def _import_lgpio() -> Any:
    # Importing it makes and opens a pipe in the working folder, which may be read-only or the user's own.
    try:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            import lgpio
    except ImportError as error:
        raise PinError("GPIO needs lgpio, which is not installed.") from error
    except OSError as error:
        raise PinError(f"lgpio cannot make its pipe: {str(error.strerror).lower()}.") from error
    return lgpio


def _header_chip(lgpio: Any, chips: list[int]) -> int:
    opened = False
    for chip in chips:
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error:
            continue
        opened = True
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        except lgpio.error:
            continue
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return chip
    if opened:
        raise PinError("This computer has no Raspberry Pi GPIO header.")
    raise PinError("The GPIO pins may only be used by members of the group 'gpio'.")


def _reason(error: Exception) -> str:
    return str(error).strip("'.") or type(error).__name__
