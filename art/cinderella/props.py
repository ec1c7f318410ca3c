"""Small things that appear on more than one card. Each is drawn about the origin."""

from art.cinderella import colours as c
from art.cinderella.scenery import leaf, sparkle
from art.kit import Sheet, box, mix, oval


def pumpkin(s: Sheet) -> None:
    s.limb("M0 -40q-2 -20 12 -28", c.GREEN, 10, 3)
    for x, width, fill in ((-36, 30, c.ORANGE), (36, 30, c.ORANGE), (-18, 26, c.GOLD), (18, 26, c.GOLD)):
        s.shape(oval(x, 0, width, 50 - abs(x) / 4), mix(fill, c.ORANGE, 0.6), 3)
    s.shape(oval(0, 1, 18, 46), c.ORANGE, 3)
    leaf(s, -4, -44, 40, -70)


def slipper(s: Sheet) -> None:
    s.shape("M-96 -22Q-76 10 -78 70h13Q-64 20 -44 6Z", c.SKY)
    s.shape("M-86 -78C-50 -80 -10 -20 50 6L10 40L-70 -20Z", mix(c.SKY, c.BLUE, 0.4))
    shoe = (
        "M-86 -78C-112 -50 -106 -14 -76 -8C-36 0 -28 70 26 72C70 74 110 70 128 56C112 34 76 24 50 4"
        "C30 8 16 18 8 22C-22 4 -44 -56 -86 -78Z"
    )
    s.shape(shoe, s.gradient(c.WHITE, c.ICE, c.SKY))
    with s.inside(shoe):
        s.shape(
            "M-100 -30l30 -22l8 44ZM-50 -26l-6 30l36 -2ZM-20 50l24 -22l14 46ZM44 72l18 -36l26 36Z",
            c.SKY,
            1.5,
            c.BLUE,
        )
    s.line(shoe)
    s.line("M-88 -60q-8 14 -4 26M78 36q18 6 30 16", 5, c.WHITE)
    with s.at(48, 12, 0.5, 20):
        bow(s, c.ICE)
    sparkle(s, 48, 12, 12, c.GOLD, 2)


def bow(s: Sheet, fill: str) -> None:
    for flip in (False, True):
        with s.at(0, 0, flip=flip):
            s.shape("M0 0L32 46l-16 -3l-6 15Z", fill, 2.5)
            s.shape("M0 0C20 -36 52 -30 48 -2C46 22 20 16 0 0Z", fill, 2.5)
            s.line("M8 -1l18 -5", 2)
    s.shape(oval(0, 0, 9), fill, 2.5)


def crown(s: Sheet) -> None:
    s.shape("M-44 0L-56 -56L-26 -30L0 -70L26 -30L56 -56L44 0Z", s.gradient(c.BUTTER, c.GOLD))
    for x, y in ((-56, -58), (0, -72), (56, -58)):
        s.shape(oval(x, y, 7), c.WHITE, 2.5)
    s.shape(box(-48, -10, 96, 16, 6), c.GOLD, 3)
    s.shape("M0 -42l9 13l-9 13l-9 -13Z", c.RED, 2)
    for x in (-29, 29):
        s.shape(oval(x, -20, 5), c.TEAL, 2)


def candle(s: Sheet) -> None:
    s.shape(oval(0, -66, 26), c.BUTTER, 0, opacity=0.4)
    s.shape(box(-8, -48, 16, 48, 2), c.WHITE, 2.5)
    s.shape("M0 -50C-16 -56 -6 -72 1 -84C6 -70 16 -56 0 -50Z", c.GOLD, 2)
    s.shape("M-20 -2h40q-4 14 -20 14t-20 -14Z", c.GOLD, 2.5)


def heart(s: Sheet, fill: str) -> None:
    s.shape("M0 20C-34 -2 -16 -30 0 -10C16 -30 34 -2 0 20Z", fill, 2.5)


def bell(s: Sheet) -> None:
    s.shape(oval(4, 82, 11), c.BROWN)
    s.shape("M0 0C34 0 26 50 48 68V78H-48V68C-26 50 -34 0 0 0Z", s.gradient(c.BUTTER, c.GOLD))
    s.line("M-40 62H40", 3)
    s.line("M-12 14q-8 14 -10 34", 5, c.WHITE)


def reel(s: Sheet, thread: str) -> None:
    s.shape(box(-24, -60, 48, 56), thread, 3)
    s.line("M-22 -46l44 5M-22 -34l44 5M-22 -22l44 5", 2.5, mix(thread, c.WHITE, 0.55))
    for y in (-68, -10):
        s.shape(box(-33, y, 66, 11, 4), c.SAND, 3)


def fan(s: Sheet, *fills: str) -> None:
    for blade in range(7):
        with s.at(0, 0, turn=blade * 20 - 60):
            s.shape("M0 0L-14 -76Q0 -94 14 -76Z", fills[blade % len(fills)], 2.5)
    s.shape(oval(0, 0, 6), c.GOLD, 2.5)


def jug(s: Sheet, fill: str, band: str) -> None:
    s.limb("M22 -62C58 -68 52 -22 28 -22", fill, 6, 3)
    s.shape("M-30 -78H20C12 -54 50 -36 22 0H-22C-50 -36 -8 -54 -30 -78Z", fill, 3)
    s.line("M-26 -28l10 -10l10 10l10 -10l10 10l10 -10", 5, band)
