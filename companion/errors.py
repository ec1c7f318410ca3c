"""The app's family of errors."""


class CompanionError(Exception):
    """A fault that the user can act on. Its text is one plain sentence that names the cause."""
