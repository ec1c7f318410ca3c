"""The app's family of errors."""

from collections.abc import Iterator
from contextlib import contextmanager


class CompanionError(Exception):
    """A fault that the user can act on. Its text is one plain sentence that names the cause."""

    @classmethod
    @contextmanager
    def writing(cls, place: object) -> Iterator[None]:
        """Raise this error, naming the place and the cause, if a write within fails."""
        try:
            yield
        except OSError as error:
            raise cls(f"{place} cannot be written: {str(error.strerror or error).lower()}.") from error
