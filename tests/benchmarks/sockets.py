"""Every socket that whole games and the commands open: `python -m tests.benchmarks.sockets`.

All runs under strace, in a network namespace that leads nowhere. It uses the voice in the data folder.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from companion.cli.installed import GAMES
from companion.voice.engines import find_engines

LOCAL = {"AF_UNIX", "AF_NETLINK"}
"""Families of socket that cannot leave the machine."""
HIDING = "CI", "ORT_DISABLE_TELEMETRY"
"""Either would turn off telemetry that we had left on."""
GAMES_AND_COMMANDS = """
companion() { "$0" -m companion "$@"; }
"$0" -c 'from tests.benchmarks.evening import *; list(evening(GAMES.home(), 2))'
companion export 2 -o "$1/game.jsonl"
companion replay "$1/game.jsonl" $2
companion print cinderella -o "$1/cards.pdf"
companion pack import "$1/cards.pdf" --game cinderella
companion scan assets/packs/cinderella/clock.png --pack cinderella
companion backup "$1"
companion restore "$1"
companion doctor
"""


def watch(folder, *command):
    """Returns the families of the sockets that were opened, and how many programs were started."""
    log, places = folder / "strace.log", {"HOME": str(folder), "COMPANION_HOME": str(folder / "data")}
    environment = {name: value for name, value in os.environ.items() if name not in HIDING} | places
    tracing = "strace", "--follow-forks", "--seccomp-bpf", "--trace=socket,execve", f"--output={log}"
    call = ["unshare", "--map-root-user", "--net", *tracing, *command]
    subprocess.run(call, env=environment, stdout=subprocess.DEVNULL, check=True)
    calls = log.read_text(errors="replace")
    return Counter(re.findall(r"socket\((\w+)", calls)), calls.count("execve(")


def main():
    if not shutil.which("strace"):
        print("Skipped: strace is not installed.")
        return
    engines, _ = find_engines(GAMES.home())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "data").mkdir()
        (folder / "data/voice").symlink_to(GAMES.home().voice)
        assert watch(folder, sys.executable, "-c", "import socket; socket.socket()")[0]["AF_INET"] == 1
        speech = f"--wav={folder}/calls.wav" if engines else "--calls"
        sockets, programs = watch(folder, "sh", "-ec", GAMES_AND_COMMANDS, sys.executable, name, speech)
        ids = list(folder.rglob("deviceid"))
    print(f"The voice: {engines[0].description if engines else 'none'}")
    print(f"{programs} programs opened these sockets: {dict(sockets) or 'none'}")
    print(f"Device ids stored: {len(ids)}")
    sys.exit(bool(sockets.keys() - LOCAL or ids))


if __name__ == "__main__":
    main()
