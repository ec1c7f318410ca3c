"""The error that the vision package raises."""


class VisionError(Exception):
    """A picture or face that cannot be used. Its text is one plain sentence that names the cause."""
