"""The base of the errors that the hardware package raises."""


class HardwareError(Exception):
    """A device that is missing or failing. Its text is one plain sentence that names the cause."""
