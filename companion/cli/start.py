"""`companion` and `companion demo`: the app itself."""

from typing import TYPE_CHECKING, Annotated

import typer

from companion.rules import RULES

if TYPE_CHECKING:
    from companion.demo import Demo


def start(context: typer.Context) -> None:
    """A camera that referees card games. With no command it starts the app, in the unfinished game."""
    if context.invoked_subcommand is None:
        _run(None)


def demo(game: Annotated[str, typer.Argument(help=f"{' or '.join(RULES)}.")] = next(iter(RULES))) -> None:
    """Watch simulated players at a drawn table, seen through the real recogniser."""
    from companion.demo import showpiece

    _run(showpiece(game.lower()))


def _run(demo: "Demo | None") -> None:
    from companion.device.lock import only_copy
    from companion.device.log import start_log
    from companion.home import Home

    home = Home.find()
    with only_copy(home):
        start_log(home.log)
        from companion.ui.launch import run

        run(home, demo)
