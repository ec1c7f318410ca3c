"""Finishing a deletion: clearing it from the file of games, the backups and the speech cache."""

from collections.abc import Callable
from functools import partial

from companion.data.store.backups import back_up, erasure_is_due
from companion.ui.host import Host
from companion.ui.waiting import POWER_NOTE, wait_for

FINAL = (
    "No restore brings it back. It leaves this Companion’s backup when you next back up, "
    "and any other Companion that restores from that."
)


def erase(shell: Host, then: Callable[[], object] = lambda: None) -> None:
    """Call it after anything that may have removed a game or a name."""

    def done(_: None) -> None:
        if shell.controller:
            shell.controller.live_game.caller.prepare()
        then()

    if erasure_is_due(shell.home, shell.store):
        shell.peripherals.sound.voice.rest()
        wait_for(shell, "Erasing…", partial(back_up, shell.home), done, note=POWER_NOTE)
    else:
        then()
