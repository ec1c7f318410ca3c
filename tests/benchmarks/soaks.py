"""The slow tests that `make test` leaves out."""

import sys

import pytest

if __name__ == "__main__":
    sys.exit(pytest.main(["--quiet", "-m", "soak", "--numprocesses", "auto", "--maxprocesses", "4"]))
