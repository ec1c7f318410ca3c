"""`companion` and `companion demo`: the app itself."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from companion.demo import Demo


def start(context: typer.Context) -> None:
    """A camera that referees card games. With no command it starts the app, in the unfinished game."""
    if context.invoked_subcommand is None:
        _run(None)


def demo(
    game: Annotated[str, typer.Argument(help="cinderella or misfitz.")] = "cinderella",
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A game option, such as variant=alternative."),
    ] = None,
) -> None:
    """Watch simulated players at a drawn table, seen through the real recogniser."""
    from companion.demo import Demo
    from companion.rules import RULES
    from companion.rules.course import begin
    from companion.rules.moves import Header

    game = game.lower()
    pairs = (each.lower().partition("=") for each in option or ())
    options = {name: int(value) if value.isdecimal() else value for name, _, value in pairs}
    # Refuse an unknown game or option before a window opens.
    begin(Header(game, ("Player",) * (RULES[game].players[0] if game in RULES else 0), options=options))
    _run(Demo(game, options))


def _run(demo: "Demo | None") -> None:
    from companion.device.lock import only_copy
    from companion.device.log import start_log
    from companion.home import Home

    home = Home.find()
    with only_copy(home):
        start_log(home.log)
        from companion.ui.launch import run

        run(home, demo)
