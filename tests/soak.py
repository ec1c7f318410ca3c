"""Marks what is too slow for `make test`. `make bench ONLY=soaks` runs it."""

import pytest

soak = pytest.mark.soak


def soaked(*values):
    """One more case of a test whose other cases stay in `make test`."""
    return pytest.param(*values, marks=soak)
