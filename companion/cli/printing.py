"""`companion print`: write a printable pack."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.errors import CompanionError
from companion.rules import RULES

_NUMBER = r"\s*([0-9]+(?:[.,][0-9]+)?)\s*(?:mm)?\s*"


def print_pack(
    game: Annotated[str, typer.Argument(metavar="GAME", help=f"{' or '.join(RULES)}.")],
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
    size: Annotated[str, typer.Option(metavar="WxH", help="The size of a card, in millimetres.")] = "57x88",
) -> None:
    """Write our pack as a PDF, to print and cut out."""
    from companion.printing import Paper, write_pdf
    from companion.rules.words import counted

    if paper.lower() not in list(Paper):
        raise CompanionError(f'There is no paper called "{paper}": choose {" or ".join(Paper)}.')
    pages = write_pdf(
        output,
        game,
        paper=Paper(paper.lower()),
        cards=_names(cards) if cards else None,
        card_size=_millimetres(size),
        backs=backs,
        counters=counters,
        mat=mat,
        rules=rules,
    )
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
