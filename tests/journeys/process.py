"""The real `companion` command, started as systemd starts it."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager

PATIENCE = 90


@contextmanager
def running(home, command=(sys.executable, "-m", "companion"), **options):
    """Yields the process once it has drawn its first screen, and stops it afterwards."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(PATIENCE)
        surroundings = {"COMPANION_HOME": str(home.root), "NOTIFY_SOCKET": f"{folder}/notify"}
        environment = os.environ | {"SDL_VIDEODRIVER": "offscreen"} | surroundings | options.pop("env", {})
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True, **options) as app:
            try:
                while b"READY=1" not in systemd.recv(100):
                    pass
                yield app
            finally:
                app.terminate()
                app.wait(PATIENCE)
