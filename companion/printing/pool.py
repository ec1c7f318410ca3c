"""Counters, and a mat to keep the pool on. Both are plain, so that the camera can count them."""

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from companion.printing import style
from companion.printing.layout import Grid, Paper

COUNTER, PITCH = 16.0, 17.5
"""Millimetres across a counter and between two. A sheet then holds 12 each for twelve players, and spares."""
MAT = 180.0
"""Millimetres square: room for the 60 counters of a full table's stakes to lie apart."""


def draw_counters(canvas: Canvas, paper: Paper, from_behind: bool = False) -> None:
    grid = Grid(paper, (PITCH, PITCH), columns=11, rows=14)
    canvas.setFillColor(style.GOLD)
    canvas.setStrokeColor(style.OLD_GOLD)
    canvas.setLineWidth(0.8)
    if from_behind:
        left, bottom = grid.crossing(0, grid.rows)
        canvas.rect(left * mm, bottom * mm, grid.columns * PITCH * mm, grid.rows * PITCH * mm, 0, 1)
        return
    for x, y in map(grid.middle, range(grid.cells)):
        canvas.circle(x * mm, y * mm, COUNTER / 2 * mm, 1, 1)
    canvas.setFont(style.ITALIC, 10)
    canvas.setFillColor(style.GREY)
    advice = f"{grid.cells} counters. Paste the sheet to card before you cut them out."
    canvas.drawCentredString(paper.size[0] / 2 * mm, (grid.top + 4) * mm, advice)


def draw_mat(canvas: Canvas, paper: Paper, payments: tuple[str, ...]) -> None:
    middle, level = paper.size[0] / 2, paper.size[1] / 2
    left, bottom = middle - MAT / 2, level - MAT / 2
    canvas.setFillColor(style.BAIZE)
    canvas.rect(left * mm, bottom * mm, MAT * mm, MAT * mm, 0, 1)
    canvas.setStrokeColor(style.OLD_GOLD)
    for gap, pen in ((2, 2.5), (4, 0.8)):
        canvas.setLineWidth(pen)
        canvas.rect((left - gap) * mm, (bottom - gap) * mm, (MAT + 2 * gap) * mm, (MAT + 2 * gap) * mm)
    canvas.setFillColor(style.WINE)
    canvas.setFont(style.BOLD, 34)
    canvas.drawCentredString(middle * mm, (bottom + MAT + 14) * mm, "The Pool")
    canvas.setFillColor(style.INK)
    canvas.setFont(style.REGULAR, 13)
    for line, words in enumerate((*payments, "Spread the counters out, and the camera can count them.")):
        canvas.drawCentredString(middle * mm, (bottom - 14 - 7 * line) * mm, words)
