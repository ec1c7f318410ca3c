"""`companion doctor`."""

from typing import Annotated

import typer

from companion.cli.installed import GAMES


def doctor(json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False) -> None:
    """Check the camera, pins, sound, display, settings, storage, temperature and speed."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from companion.device.checks import as_json, check_everything

    checks = list(check_everything(GAMES.home()))
    if json:
        print(as_json(checks))
        return
    table = Table.grid(padding=(0, 2))
    for overflow in ("ignore", "ignore", "fold"):
        table.add_column(overflow=overflow, no_wrap=overflow == "ignore")
    for check in checks:
        verdict = Text("ok", "green") if check.ok else Text("not ok", "bold red")
        table.add_row(Text(check.name, "bold"), verdict, Text(check.detail))
    Console().print(table)
