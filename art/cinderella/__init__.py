"""Our Cinderella pack: 17 faces and a back."""

from collections.abc import Callable

from PIL import ImageFont

from art.cinderella import ball, colours, finals, friends, midnight, prizes
from art.cinderella.back import back
from art.cinderella.scenery import backdrop
from art.kit import Sheet, box, oval
from assets import ASSETS

Scene = Callable[[Sheet], None]
WIDTH, HEIGHT = 570, 880
BLACK, RED, BLUE = "#17120f", "#c01a20", "#1648b0"

SETS: tuple[tuple[str, Scene], ...] = (
    ("Bruno", friends.bruno),
    ("Blue Birds", friends.blue_birds),
    ("Fairy Godmother", friends.fairy_godmother),
    ("Gus and Jaq", friends.gus_and_jaq),
    ("Coach", ball.coach),
    ("Ball Dress", ball.ball_dress),
    ("Palace", ball.palace),
    ("King and Duke", ball.king_and_duke),
    ("At the Ball", ball.at_the_ball),
    ("Clock", midnight.clock),
    ("Glass Slipper", midnight.glass_slipper),
    ("Lived Happily Ever After", midnight.lived_happily_ever_after),
)
"""In order of value."""
FINALS = (
    ("Ugly Sisters", finals.ugly_sisters),
    ("Stepmother", finals.stepmother),
    ("Lucifer", finals.lucifer),
)
PRIZES = (("Cinderella", prizes.cinderella, 10), ("Prince", prizes.prince, 5))


def face(title: str, scene: Scene, corner: str, ink: str) -> Sheet:
    s = Sheet(WIDTH, HEIGHT, title)
    backdrop(s, colours.CREAM)
    window = box(22, 22, 526, 740, 16)
    with s.inside(window):
        scene(s)
    s.line(window, 4, ink)
    s.shape(oval(74, 74, 52), colours.CREAM, 4, ink)
    figures = 84 if len(corner) == 1 else 72
    s.text(corner, 74, 74 + figures * 0.31, figures, ink)
    natural = ImageFont.truetype(ASSETS / "fonts/GentiumBookPlus-Bold.ttf", 100).getlength(title)
    size = min(72, 100 * 510 / natural)
    s.text(title, WIDTH / 2, 814 + size * 0.28, size, ink)
    return s


def draw_all() -> None:
    folder = ASSETS / "packs/cinderella"
    cards = [(title, scene, str(value), BLACK) for value, (title, scene) in enumerate(SETS, 1)]
    cards += [(title, scene, "F", RED) for title, scene in FINALS]
    cards += [(title, scene, str(value), BLUE) for title, scene, value in PRIZES]
    for title, scene, corner, ink in cards:
        face(title, scene, corner, ink).save(folder / f"{title.lower().replace(' ', '-')}.png")
    reverse = Sheet(WIDTH, HEIGHT, "back")
    back(reverse)
    reverse.save(folder / "back.png")
