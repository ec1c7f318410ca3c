"""The hardware package's family of errors."""


class HardwareError(Exception):
    """A device that is missing or failing. Its text is one plain sentence that names the cause."""
