"""Running the system's own programs."""

import subprocess

from companion.errors import CompanionError

WAIT_SECONDS = 60.0
"""Unmounting a slow USB stick has first to finish writing to it."""


def run(failure: str, *command: str, timeout: float = WAIT_SECONDS) -> str:
    """Return what the program prints, or raise an error that starts with `failure` and gives the cause."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
        )
    except OSError as error:
        raise CompanionError(f"{failure}: {command[0]} is not installed.") from error
    except subprocess.TimeoutExpired as error:
        raise CompanionError(f"{failure}: {command[0]} does not answer.") from error
    if done.returncode != 0:
        # D-Bus puts the names of its errors first, and the words for people last.
        said = done.stderr.strip().rpartition("\n")[2].rpartition(": ")[2].rstrip(".")
        raise CompanionError(f"{failure}: {said or f'{command[0]} failed'}.")
    return done.stdout
