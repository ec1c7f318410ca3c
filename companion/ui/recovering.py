"""Opening the stored games, and the offers to recover them when they are damaged."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from companion.data.store import DamagedGame, DamagedStore, Store
from companion.data.store.opening import open_games
from companion.data.store.recovery import Recovered, recover, start_afresh
from companion.ui.erasing import erase
from companion.ui.host import Host
from companion.ui.kit import Ask, Button
from companion.ui.starting import resume_or_go_home
from companion.ui.waiting import POWER_NOTE, STICK_NOTE, tell, wait_for

T = TypeVar("T")

MOST_NAMED = 4
"""Damaged games that fit in a dialog. History marks them all."""


def open_store(shell: Host) -> None:
    shell.store = open_games(shell.home)
    shell.store.settle()


def show_first_screen(shell: Host) -> None:
    """Show the unfinished game, or Home. Then raises DamagedGame if there is any."""
    store = shell.store
    if store.recall("current") in store.damage:
        shell.go_home()
    else:
        resume_or_go_home(shell)
    if store.damage:
        raise DamagedGame(store.damage)
    # After an upgrade, or a power cut in the middle of a deletion.
    erase(shell)


def mending_offer(shell: Host, error: DamagedGame) -> Ask:
    lines = str(error).splitlines()
    title = "A game is damaged" if len(lines) == 1 else f"{len(lines)} games are damaged"
    if len(lines) > MOST_NAMED:
        lines[MOST_NAMED - 1 :] = ["History marks the rest."]
    remedy = "The other games are whole. Mending looks for what is missing in the backups."
    buttons = [Button(text="Not now"), Button(text="Mend", kind="main", act=partial(recover_games, shell))]
    return Ask(title, "\n".join([*lines, "", remedy]), buttons)


def offer_recovery(shell: Host, error: DamagedStore) -> None:
    def set_aside(folder: Path | None) -> None:
        if folder:
            tell(shell, "The old games are set aside", [f"They and their backups are in {folder}."])

    afresh = partial(
        with_store_closed, shell, "Starting afresh…", partial(start_afresh, shell.home), set_aside, POWER_NOTE
    )
    buttons = [
        Button(text="Start afresh", act=afresh),
        Button(text="Recover the games", kind="main", act=partial(recover_games, shell)),
    ]
    remedy = "Recovering keeps all that can be read, and adds what only the backups have."
    _close_store(shell)
    shell.pop_up(Ask("The file of games is damaged", f"{error}\n\n{remedy}", buttons, dismissable=False))


def recover_games(shell: Host) -> None:
    def done(recovered: Recovered) -> None:
        tell(shell, recovered.summary, recovered.lines)

    with_store_closed(shell, "Recovering the games…", partial(recover, shell.home), done, POWER_NOTE)


def with_store_closed(
    shell: Host, text: str, work: Callable[[], T], then: Callable[[T], object], note: str = STICK_NOTE
) -> None:
    """Run an errand that may replace the file of games, and open it again however that ends."""

    def reopen() -> None:
        shell.clear()
        try:
            open_store(shell)
            show_first_screen(shell)
        except DamagedGame as error:
            shell.pop_up(mending_offer(shell, error))
        except DamagedStore as error:
            offer_recovery(shell, error)

    _close_store(shell)
    wait_for(shell, text, work, then, note=note, always=reopen)


def _close_store(shell: Host) -> None:
    shell.clear()
    # A notice's button would lead past the dialog.
    shell.clear_notice()
    shell.store.close()
    # Nothing can be played on this stand-in: what the callers put over Home cannot be dismissed.
    shell.store = Store(shell.games.rules)
    shell.go_home()
