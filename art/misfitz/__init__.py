"""Our Misfitz pack: 24 tall pictures, each cut into a head, a body and legs.

On a card, x runs from -440 to 440 and y from 0 down to 570. Every neck crosses its cut at x = ±55 and every
waist at x = ±125, so that any head fits any body, and any body any legs.
"""

from pathlib import Path

from PIL import ImageFont

from art.kit import INK, Sheet, box
from art.misfitz.paints import PAINTS
from art.misfitz.sketchbook import Sketchbook
from assets import ASSETS
from companion.games.misfitz.cards import CARDS
from companion.games.misfitz.sayings import SAYINGS
from companion.packs.description import Face

WIDTH, HEIGHT = 880, 570
PARTS = ("head", "body", "legs")
SKETCHES = Path(__file__).with_name("sketches")
TALE_EDGES = {
    "queen-of-hearts": "red",
    "aladdin": "violet",
    "blue-beard": "blue",
    "beauty-and-the-beast": "rose",
    "song-of-sixpence": "black",
    "forty-thieves": "orange",
    "sleeping-beauty": "teal",
    "jack-and-the-beanstalk": "green",
}


def draw_all() -> None:
    book = Sketchbook(SKETCHES)
    folder = ASSETS / "packs" / "misfitz"
    for face in CARDS.faces:
        draw_face(book, face).save(folder / f"{face.id}.png")
    draw_back(book).save(folder / "back.png")


def draw_face(book: Sketchbook, face: Face) -> Sheet:
    figure, part = face.id.rsplit("-", 1)
    sheet = Sheet(WIDTH, HEIGHT, figure)
    # The backdrop is as tall as the figure, so it runs on across the cuts.
    with sheet.at(WIDTH / 2, -HEIGHT * PARTS.index(part)):
        book.draw(sheet, figure)
    sheet.random.seed(face.id)
    with sheet.at(WIDTH / 2, 0):
        book.draw(sheet, face.id)
    for left in (-10, WIDTH - 12):
        sheet.shape(box(left, -10, 22, HEIGHT + 20), PAINTS[TALE_EDGES[face.group]], pen=2.5)
    _caption(sheet, figure, part, CARDS.names[face.group])
    return sheet


def draw_back(book: Sketchbook) -> Sheet:
    sheet = Sheet(WIDTH, HEIGHT, "back")
    with sheet.at(WIDTH / 2, 0):
        book.draw(sheet, "back")
    sheet.text("Fairy Legend", WIDTH / 2, 248, 44, PAINTS["pine"], "italic")
    sheet.text("Misfitz", WIDTH / 2, 350, 112, PAINTS["wine"])
    return sheet


def _caption(sheet: Sheet, figure: str, part: str, tale: str) -> None:
    name = CARDS.names[figure]
    if part == "head":
        width = max(_width(name, 42, "Bold"), _width(tale, 23, "Italic")) + 30
        sheet.shape(box(26, 478, width, 76, 12), PAINTS["cream"], pen=3)
        sheet.text(name, 26 + width / 2, 518, 42)
        sheet.text(tale, 26 + width / 2, 544, 23, INK, "italic")
        return
    # A player must see at a glance whose body or legs these are.
    width = _width(name, 26, "Bold") + 24
    sheet.shape(box(26, 14, width, 38, 10), PAINTS["cream"], pen=2.5)
    sheet.text(name, 26 + width / 2, 42, 26)
    if part == "legs":
        width = _width(SAYINGS[figure], 35, "Italic") + 44
        sheet.shape(box((WIDTH - width) / 2, 510, width, 46, 12), PAINTS["cream"], pen=3)
        sheet.text(SAYINGS[figure], WIDTH / 2, 544, 35, INK, "italic")


def _width(words: str, size: int, style: str) -> float:
    return ImageFont.truetype(ASSETS / "fonts" / f"GentiumBookPlus-{style}.ttf", size).getlength(words)
