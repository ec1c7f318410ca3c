"""Telling systemd that the screen is alive, so that it restarts one that has frozen."""

import os
import socket
from collections.abc import Mapping
from contextlib import suppress

FEED_SECONDS = 2.0
"""Far inside the unit's WatchdogSec, so that a slow frame is never taken for a freeze."""


class Watchdog:
    """Tells systemd that the app has started, and that it is still running.

    Does nothing outside systemd.
    """

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._fed: float | None = None

    def ready(self) -> None:
        self._notify(b"READY=1")

    def feed(self, now: float) -> None:
        if self._fed is None or not 0 <= now - self._fed < FEED_SECONDS:
            self._fed = now
            self._notify(b"WATCHDOG=1")

    def _notify(self, message: bytes) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
                systemd.setblocking(False)
                systemd.sendto(message, self._address)
