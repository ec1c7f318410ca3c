"""`companion print`: write a printable pack."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.installed import GAMES
from companion.errors import CompanionError

_NUMBER = r"\s*([0-9]+(?:[.,][0-9]+)?)\s*(?:mm)?\s*"


def print_pack(
    game: Annotated[str, typer.Argument(metavar="GAME", help=f"{' or '.join(GAMES.rules)}.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="The file to write.")],
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The size of the paper.")] = "a4",
    backs: Annotated[bool, typer.Option("--backs", help="Add backs, for printing on both sides.")] = False,
    counters: Annotated[bool, typer.Option("--counters", help="Add a sheet of counters.")] = False,
    mat: Annotated[bool, typer.Option("--mat", help="Add a mat for the pool.")] = False,
    rules: Annotated[bool, typer.Option("--rules", help="Add the rules, on one page.")] = False,
    cards: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME,...", help="Print only these cards, each as often as it is named, or `none`."
        ),
    ] = None,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="The size of a card, in millimetres.")
    ] = None,
    pack: Annotated[str | None, typer.Option(metavar="NAME", help="Print a copy of your own pack.")] = None,
    whiten: Annotated[bool, typer.Option("--whiten", help="Even out its paper's yellowing.")] = False,
) -> None:
    """Write our pack, or a copy of yours, as a PDF, to print and cut out."""
    from companion.packs import open_pack
    from companion.packs.finding import as_shipped
    from companion.printing import copies
    from companion.printing.document import write_pdf
    from companion.printing.layout import CARD_SIZE, Paper
    from companion.rules.words import counted

    if paper.lower() not in list(Paper):
        raise CompanionError(f'There is no paper called "{paper}": choose {" or ".join(Paper)}.')
    if whiten and pack is None:
        raise CompanionError("--whiten is for a pack of your own: give --pack NAME.")
    names = _names(cards) if cards else None
    own = None if pack is None else open_pack(pack, GAMES.home())
    if (game := game.casefold()) not in GAMES.rules:
        raise CompanionError(f'There is no game called "{game}": choose {" or ".join(GAMES.rules)}.')
    if own and not own.plays(game):
        raise CompanionError(f"The pack {own.name!r} is for {own.game}, not {game}.")
    card_size = _millimetres(size) if size is not None else copies.true_size(own) if own else CARD_SIZE
    pages = write_pdf(
        output,
        own or as_shipped(game, GAMES.home()),
        GAMES[game].leaflet,
        paper=Paper(paper.lower()),
        cards=names,
        card_size=card_size,
        backs=backs,
        counters=counters,
        mat=mat,
        rules=rules,
        whiten=whiten,
    )
    if own and not own.ours:
        guessed = size is None and own.manifest.size_mm == CARD_SIZE
        guess = "The cards are printed {:g} × {:g} mm. If yours measure otherwise, give --size.".format(
            *card_size
        )
        for line in [*copies.warnings(own, card_size, backs, names), *[guess] * guessed]:
            print(f"notice: {line}", file=sys.stderr)
    sides = ", on both sides, turning on the long edge" if backs else ""
    print(f"Wrote {counted(pages, 'page')} to {output}. Print at 100%{sides}.", file=sys.stderr)


def _names(lists: list[str]) -> list[str]:
    names = (name.strip() for each in lists for name in each.split(","))
    return [name for name in names if name.lower() not in ("", "none")]


def _millimetres(size: str) -> tuple[float, float]:
    sides = re.fullmatch(f"{_NUMBER}[x×]{_NUMBER}", size.lower())
    if sides is None:
        raise CompanionError(f'"{size}" is not a card size: give it in millimetres, like 63x88.')
    width, height = (float(side.replace(",", ".")) for side in sides.groups())
    return width, height
