"""Puts the pages in order, and writes the file."""

import io
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from companion.errors import CompanionError
from companion.packs import DESCRIPTIONS
from companion.packs.description import BACK
from companion.printing import style
from companion.printing.cards import draw_backs, draw_fronts, our_picture
from companion.printing.choosing import choose_cards
from companion.printing.layout import CARD_SIZE, Paper, Size, grid_of_cards
from companion.printing.leaflets import LEAFLETS
from companion.printing.pool import draw_counters, draw_mat
from companion.printing.rule_sheet import draw_rule_sheet
from companion.rules import RULES
from disk import write_whole

Page = Callable[[Canvas], None]


def write_pdf(
    path: Path,
    game: str,
    *,
    paper: Paper = Paper.A4,
    cards: Sequence[str] | None = None,
    card_size: Size = CARD_SIZE,
    backs: bool = False,
    counters: bool = False,
    mat: bool = False,
    rules: bool = False,
) -> int:
    """Write our pack for a game, and return the number of pages.

    `cards` names each copy to print, in place of the whole pack. `card_size` is in millimetres, either way
    round. With `backs`, every second page is the other side of the page before it.
    """
    description = DESCRIPTIONS.get(game.casefold())
    if description is None:
        raise CompanionError(f'There is no game called "{game}": choose {" or ".join(DESCRIPTIONS)}.')
    title, leaflet = RULES[description.game].title, LEAFLETS[description.game]
    grid = grid_of_cards(paper, card_size)
    pictures = [our_picture(description, face) for face in choose_cards(description, cards)]
    batches = [pictures[first : first + grid.cells] for first in range(0, len(pictures), grid.cells)]

    sheets: list[tuple[Page, Page]] = [
        (
            partial(draw_fronts, grid=grid, pictures=batch, caption=f"{title}, {number} of {len(batches)}"),
            partial(draw_backs, grid=grid, back=our_picture(description, BACK), cards=len(batch)),
        )
        for number, batch in enumerate(batches, 1)
    ]
    if counters:
        sheets.append(
            (partial(draw_counters, paper=paper), partial(draw_counters, paper=paper, from_behind=True))
        )
    if mat:
        sheets.append((partial(draw_mat, paper=paper, payments=leaflet.payments), _blank))
    if rules:
        sheets.append(
            (
                partial(draw_rule_sheet, paper=paper, title=title, leaflet=leaflet, description=description),
                _blank,
            )
        )
    if not sheets:
        raise CompanionError("There is nothing to print: choose cards, counters, the mat or the rules.")

    pages = [page for sheet in sheets for page in sheet[: 2 if backs else 1]]
    if pages[-1] is _blank:
        pages.pop()
    _save(path, _pdf(pages, paper, title, duplex=backs))
    return len(pages)


def _blank(canvas: Canvas) -> None:
    """The other side of a sheet that has only one."""


def _pdf(pages: Sequence[Page], paper: Paper, title: str, duplex: bool) -> bytes:
    style.register_fonts()
    # ReportLab would turn each picture into text, which is slow and a quarter larger.
    rl_config.useA85 = False
    file = io.BytesIO()
    size = [side * mm for side in paper.size]
    canvas = Canvas(file, pagesize=size, initialFontName=style.REGULAR, lang="en")
    canvas.setTitle(f"{title}: print and play")
    canvas.setAuthor("Companion")
    canvas.setSubject("A printable pack of cards")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge" if duplex else "Simplex")
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _save(path: Path, pdf: bytes) -> None:
    try:
        write_whole(path, pdf)
    except OSError as error:
        raise CompanionError(f"{path} cannot be written: {error.strerror or error}.") from error
