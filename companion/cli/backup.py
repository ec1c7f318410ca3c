"""`companion recover`, `backup` and `restore`: keeping the data through damage and a dead card."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.installed import GAMES

if TYPE_CHECKING:
    from companion.data.backup import Outcome

Folder = Annotated[Path | None, typer.Argument(help="By default the USB stick that is plugged in.")]


def recover(
    not_newer: Annotated[
        bool, typer.Option("--not-newer", help="The file only seems to be from a newer Companion.")
    ] = False,
) -> None:
    """Mend damaged or missing games from all that can be read and from the backups."""
    from companion.data.store import NewerStore, recovery
    from companion.device.lock import only_copy

    with only_copy(home := GAMES.home()):
        try:
            if not recovery.needs_recovery(home):
                print("No game is damaged or missing, so nothing was changed.")
                return
        except NewerStore as error:
            if not (not_newer and error.doubtful):
                raise
        recovered = recovery.recover(home)
    print(f"{recovered.summary}.", *recovered.lines, sep="\n")


def backup(folder: Folder = None) -> None:
    """Copy games, packs and set-up to a USB stick or a folder, in place of this Companion's last backup."""
    from companion.data.backup import save_backup

    with _opened(folder) as place:
        outcome = save_backup(GAMES.home(), place)
    _tell(outcome)


def restore(folder: Folder = None) -> None:
    """Merge in every backup on a USB stick or in a folder, or another data folder."""
    from companion.data.backup import restore_backup
    from companion.device.lock import only_copy

    with only_copy(home := GAMES.home()), _opened(folder) as place:
        outcome = restore_backup(home, place)
    _tell(outcome)


@contextmanager
def _opened(folder: Path | None) -> Iterator[Path]:
    from companion.device.stick import Stick

    if folder is not None:
        yield folder
    else:
        with Stick.mounted() as stick:
            yield stick.root


def _tell(outcome: "Outcome") -> None:
    print(*outcome.done, sep="\n")
    for later, first in outcome.namesakes.items():
        print(f"Another {first} is shown as {later}. If they are one person, merge them in History.")
    if outcome.problems:
        print(*outcome.problems, sep="\n", file=sys.stderr)
        raise typer.Exit(1)
