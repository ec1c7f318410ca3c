"""The back of every card."""

from art.cinderella import colours as c
from art.cinderella import props
from art.cinderella.scenery import backdrop, leaf, moon, stars
from art.kit import Sheet, box, oval


def back(s: Sheet) -> None:
    backdrop(s, c.CREAM)
    s.shape(box(22, 22, 526, 836, 16), c.NIGHT)
    s.line(box(38, 38, 494, 804, 10), 4, c.GOLD)
    stars(s, (66, 66, 504, 814), 62, (c.SKY, c.BUTTER))
    for x, y, turn, flip in (
        (60, 60, 0, False),
        (510, 60, 0, True),
        (510, 820, 180, False),
        (60, 820, 180, True),
    ):
        with s.at(x, y, 1, turn, flip):
            s.limb("M6 240C50 170 -10 110 20 50C50 0 130 10 120 60C110 96 66 80 80 56", c.GOLD, 7, 2.5)
            for u, v, bearing in ((22, 190, 50), (14, 130, 70), (30, 36, -40), (110, 30, 80)):
                leaf(s, u, v, 50, bearing, c.LIME if y < 400 else c.MINT)
    moon(s, 280, 150, 1.1)
    with s.at(285, 740, 1.05):
        props.pumpkin(s)
    s.shape(oval(285, 430, 176, 196), c.GOLD)
    s.shape(oval(285, 430, 160, 180), c.WINE)
    with s.at(276, 390, 1.08):
        props.slipper(s)
    s.shape("M50 530H130V600H50L74 565ZM520 530H440V600H520L496 565Z", c.SAND)
    s.shape(box(100, 506, 370, 80, 6), c.CREAM)
    s.text("Cinderella", 285, 570, 72, c.WINE)
