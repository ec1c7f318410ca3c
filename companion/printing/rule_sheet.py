"""Sets a leaflet on one page."""

from collections.abc import Iterator
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, Paragraph, Table

from assets import ASSETS
from companion.packs import Pack
from companion.printing import style
from companion.printing.layout import CARD_SIZE, Paper, Size
from companion.printing.leaflet import Leaflet, Section
from companion.rules.moves import Clause

MARGIN, GUTTER, PICTURE_GAP = 16.0, 9.0, 3.0
"""Millimetres."""

SETS_PICTURED = 7

TYPE_SIZES = (13.5, 13, 12.5, 12, 11.5, 11, 10.5, 10, 9)
"""Points. The rules are set in the largest that fits the page."""

_TABLE = (
    ("FONT", (0, 0), (-1, -1), style.REGULAR, 11),
    ("FONT", (0, 0), (-1, 0), style.BOLD, 9.5),
    ("ALIGN", (0, 0), (-1, -1), "CENTER"),
    ("LINEBELOW", (0, 0), (-1, -1), 0.4, style.OLD_GOLD),
)


def draw_rule_sheet(canvas: Canvas, paper: Paper, leaflet: Leaflet, pack: Pack) -> None:
    width, height = paper.size
    middle = width / 2 * mm
    canvas.setStrokeColor(style.OLD_GOLD)
    for inset, pen in ((8, 1.6), (9.4, 0.5)):
        canvas.setLineWidth(pen)
        canvas.roundRect(inset * mm, inset * mm, (width - 2 * inset) * mm, (height - 2 * inset) * mm, 3 * mm)
    canvas.setFillColor(style.WINE)
    canvas.setFont(style.BOLD, 32)
    canvas.drawCentredString(middle, (height - 24) * mm, leaflet.title)
    flourish = str(ASSETS / "theme/flourish.png")
    canvas.drawImage(flourish, middle - 30 * mm, (height - 33) * mm, 60 * mm, 6 * mm, mask="auto")
    canvas.setFillColor(style.INK)
    canvas.setFont(style.ITALIC, 12.5)
    canvas.drawCentredString(middle, (height - 38.5) * mm, leaflet.aim)
    canvas.setFillColor(style.BLUE)
    canvas.setFont(style.ITALIC, 9.5)
    canvas.drawCentredString(
        middle, 13 * mm, "A ruling is our choice where the game's own leaflet is silent or unclear."
    )

    top = _draw_pictures(canvas, leaflet, pack, width, height - 43) - 5
    bottom, across = MARGIN + 2, (width - 2 * MARGIN - GUTTER) / 2
    size = across * mm, (top - bottom) * mm
    for points in TYPE_SIZES:
        columns = [[part for section in each for part in _set(section, points)] for each in leaflet.columns]
        if all(_height(parts, size) <= size[1] for parts in columns):
            break
    for column, parts in enumerate(columns):
        frame = Frame((MARGIN + column * (across + GUTTER)) * mm, bottom * mm, *size, 0, 0, 0, 0)
        frame.addFromList(parts, canvas)


def _height(parts: list[Flowable], room: Size) -> float:
    return float(sum(part.getSpaceBefore() + part.wrap(*room)[1] + part.getSpaceAfter() for part in parts))


def _draw_pictures(canvas: Canvas, leaflet: Leaflet, pack: Pack, page_width: float, top: float) -> float:
    """Return the level of their lower edge."""
    faces = leaflet.pictures or list(pack.description.sets)[:SETS_PICTURED]
    columns = len(leaflet.pictures) // leaflet.stack or SETS_PICTURED
    width = (page_width - 2 * MARGIN + PICTURE_GAP) / columns - PICTURE_GAP
    short, long = CARD_SIZE
    height = width * (short / long if pack.description.landscape else long / short)
    for index, face in enumerate(faces):
        column, row = divmod(index, leaflet.stack)
        x, y = MARGIN + column * (width + PICTURE_GAP), top - (row + 1) * height
        canvas.drawImage(str(pack.picture(face)), x * mm, y * mm, width * mm, height * mm)
    return top - leaflet.stack * height


def _set(section: Section, points: float) -> Iterator[Flowable]:
    body = ParagraphStyle(
        "body",
        fontName=style.REGULAR,
        fontSize=points,
        leading=1.25 * points,
        spaceAfter=4,
        textColor=style.INK,
    )
    heading = ParagraphStyle(
        "heading",
        fontName=style.BOLD,
        fontSize=1.3 * points,
        leading=1.7 * points,
        spaceBefore=8,
        textColor=style.WINE,
    )
    yield Paragraph(escape(section.heading), heading)
    for paragraph in section.paragraphs:
        yield Paragraph(_marked_up(paragraph), body)
    if section.table:
        yield Table(section.table, style=_TABLE, spaceAfter=4)


def _marked_up(paragraph: str | Clause) -> str:
    if isinstance(paragraph, str):
        return escape(paragraph)
    if not paragraph.ruling:
        return escape(paragraph.text)
    ruling = f'<font color="{style.BLUE}"><b>Ruling:</b>&nbsp;<i>{escape(paragraph.ruling)}</i></font>'
    return f"{escape(paragraph.text)} {ruling}"
