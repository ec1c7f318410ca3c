"""Parts of people. The origin is the middle of the head, the waist is at 190 and the ground at 480."""

from typing import Literal

from art.cinderella import colours as c
from art.cinderella.creatures import eye
from art.cinderella.props import bow
from art.cinderella.scenery import flower, rose, scatter
from art.kit import INK, Point, Sheet, box, mix, oval

Mood = Literal["kind", "blissful", "cross", "haughty"]
CHESTNUT = "#8a3f22"
SKIRT = "M-32 186C-120 210 -176 340 -190 462Q0 520 190 462C176 340 120 210 32 186Z"


def face(s: Sheet, skin: str, mood: Mood = "kind", lips: bool = False) -> None:
    for x in (-46, 46):
        s.shape(oval(x, 8, 9, 11), skin, 3)
    s.shape("M-46 -10C-46 -62 46 -62 46 -10C48 32 24 54 0 54C-24 54 -48 32 -46 -10Z", skin)
    for flip in (False, True):
        with s.at(0, 0, flip=flip):
            s.shape(oval(28, 23, 10, 7.5), c.ROSE, 0, opacity=0.55)
            brows = {"cross": "M8 -8l23 -12", "haughty": "M9 -13q14 -16 24 -5"}
            s.line(brows.get(mood, "M11 -14q9 -6 18 0"), 4 if mood in brows else 2.6)
            if mood == "blissful":
                s.line("M10 5q9 -11 19 0", 3.5)
            elif mood == "haughty":
                s.shape("M9 0h22q-2 11 -11 11t-11 -11Z", c.WHITE, 2.2)
                s.shape("M14 0a6 7 0 0 0 12 0Z", INK, 0)
                s.line("M8 0h26", 4)
            elif lips:
                s.line("M24 3q4 2 7 0", 2.2)
    if mood in ("kind", "cross"):
        eye(s, -19, 4, 8)
        eye(s, 19, 4, 8)
    if mood in ("kind", "blissful"):
        s.line("M-3 19q4 4 8 -1", 2.5)
        s.shape("M-13 30Q0 35 13 30Q9 43 0 43T-13 30Z", c.RED if lips else c.WINE, 2)
        s.shape("M-9 32.5Q0 36 9 32.5L7 36.5H-7Z", c.WHITE, 0)
    else:
        s.shape("M2 4Q8 16 24 24Q10 30 -3 26", mix(skin, c.ROSE, 0.3), 2.6)
        s.shape("M-13 42Q-6 31 0 35Q6 31 13 42Q0 40 -13 42Z", c.RED, 2.2)


def arm(s: Sheet, shoulder: Point, elbow: Point, hand: Point, sleeve: str, skin: str) -> None:
    (x, y), (u, v) = hand, elbow
    length = ((x - u) ** 2 + (y - v) ** 2) ** 0.5
    across, down = (x - u) / length, (y - v) / length
    s.limb(f"M{shoulder[0]} {shoulder[1]}Q{u} {v} {x - 14 * across} {y - 14 * down}", sleeve, 21)
    s.limb(f"M{x - 4 * across} {y - 4 * down}l{13 * down} {-13 * across}", skin, 7, 2.5)
    s.limb(f"M{x - 4 * across} {y - 4 * down}l{9 * across} {9 * down}", skin, 19, 2.8)


def bodice(s: Sheet, fill: str, panel: str, skin: str) -> None:
    s.shape("M-13 40V64L-48 80L-30 120H30L48 80L13 64V40Z", skin)
    s.shape("M-48 80Q0 122 48 80C50 130 34 160 32 188L0 208L-32 188C-34 160 -50 130 -48 80Z", fill)
    s.shape("M-22 98Q0 105 22 98L0 200Z", panel, 2.5)
    s.line("M-17 112l30 18h-26l21 20h-16l12 20M17 112l-30 18M13 130l-21 20l0 0M8 150l-12 20", 2.2)


def puffs(s: Sheet, fill: str) -> None:
    for flip in (False, True):
        with s.at(0, 0, flip=flip):
            s.shape(oval(54, 96, 24, 23), fill)
            s.line("M46 78q10 16 4 36M60 78q12 16 4 36", 2)


def pearls(s: Sheet, fill: str = c.WHITE) -> None:
    for x, y in ((-17, 68), (17, 68), (-10, 76), (10, 76), (0, 80)):
        s.shape(oval(x, y, 5), fill, 1.8)


def ruff(s: Sheet) -> None:
    for turn in (-80, 80, -54, 54, -27, 27, 0):
        with s.at(0, 42, turn=turn):
            s.shape(oval(0, 24 + abs(turn) / 8, 12, 18 + abs(turn) / 8), c.WHITE, 2.5)


def skirt(s: Sheet, fill: str, hem: str, sprig: str) -> None:
    s.shape(SKIRT, fill)
    with s.inside(SKIRT):
        s.line("M-20 200Q-90 300 -104 480M0 200V490M20 200Q90 300 104 480", 4, mix(fill, INK, 0.25))
        for x, y in scatter(s, (-170, 230, 170, 430), 52):
            flower(s, x, y, s.random.uniform(11, 17), sprig, hem)
        s.shape("M-200 424Q0 486 200 424V520H-200Z", hem, 3)
    s.line(SKIRT)


def ball_gown(s: Sheet, skin: str) -> None:
    """Cloth of gold, as the old tale has it."""
    s.shape(SKIRT, c.WHITE)
    for y, reach, fill in ((410, 190, c.WHITE), (346, 172, c.GOLD), (284, 144, c.WHITE)):
        frills = "".join(f"q{reach / 8} {38 - 7 * (i - 3.5)} {reach / 4} {-4 * (i - 3.5)}" for i in range(8))
        s.shape(f"M0 190L{22 - reach} {y - 30}L{-reach} {y + 46}{frills}L{reach - 22} {y - 30}Z", fill, 3)
    for flip in (False, True):
        with s.at(0, 0, flip=flip):
            s.shape("M0 196L32 184C110 190 160 260 166 330C100 350 20 300 0 196Z", c.RED)
            s.line("M24 206Q60 296 150 312M44 204Q90 262 140 274", 4, c.WINE)
    for x, y in ((-158, 332), (158, 332), (-74, 392), (52, 402), (-128, 446), (122, 450), (-8, 464)):
        rose(s, x, y, 17, c.ROSE if y > 340 else c.WHITE)
    for x, y in ((0, 270), (-30, 304), (30, 304)):
        flower(s, x, y, 11, c.GOLD, c.RED)
    bodice(s, c.GOLD, c.WHITE, skin)
    with s.at(0, 198, 0.5):
        bow(s, c.TEAL)


def long_hair(s: Sheet) -> None:
    s.shape(
        "M0 -66C-70 -66 -70 0 -68 30C-92 60 -66 80 -78 110C-80 150 -40 150 -30 130H30"
        "C40 150 80 150 78 110C66 80 92 60 68 30C70 0 70 -66 0 -66Z",
        CHESTNUT,
    )


def cinderella_head(s: Sheet, mood: Mood = "kind", garland: bool = True) -> None:
    face(s, c.FAIR, mood, lips=True)
    s.shape("M-52 16C-70 -80 70 -88 52 16C44 -6 24 -16 12 -38C0 -18 -40 -16 -52 16Z", CHESTNUT)
    s.line("M-38 -24q18 -8 32 -24M28 -38q10 12 16 24", 3, c.ORANGE)
    if garland:
        for x, y, fill in ((-46, -34, c.WHITE), (46, -34, c.WHITE), (-26, -54, c.ROSE), (26, -54, c.ROSE)):
            flower(s, x, y, 14, fill)
        flower(s, 0, -62, 15)


def doublet(s: Sheet, fill: str, trim: str, hose: str, girth: float = 1) -> None:
    """A man from the neck down, without his arms."""
    for flip in (False, True):
        with s.at(0, 0, flip=flip):
            s.limb("M26 260L32 400", hose, 36)
            s.shape("M10 372H56L52 448Q92 456 92 478H12Z", c.SOOT)
            s.shape("M6 356H60L57 386H9Z", c.TAN, 3)
    s.shape(box(-14, 40, 28, 36), trim, 3)
    waist = 44 * girth
    coat = f"M-54 80Q0 54 54 80Q{waist + 16} 140 {waist} 200L{waist + 26} 284Q0 308 {-waist - 26} 284"
    s.shape(f"{coat}L{-waist} 200Q{-waist - 16} 140 -54 80Z", fill)
    s.line(f"M{-waist - 18} 274Q0 296 {waist + 18} 274M0 76V284", 8, trim)
    for y in (104, 134, 164):
        s.line(f"M-24 {y}h48", 5, trim)
        s.shape(oval(0, y, 6), c.WHITE, 2)
    s.shape(box(-waist - 2, 190, 2 * waist + 4, 20, 4), c.BROWN, 3)
    s.shape(box(-13, 186, 26, 28, 4), c.GOLD, 3)


def prince_head(s: Sheet, mood: Mood = "kind") -> None:
    for x, y in ((-50, 20), (50, 20), (-54, -6), (54, -6)):
        s.shape(oval(x, y, 16), c.SOOT, 2.5)
    face(s, c.UMBER, mood)
    for x, y in ((-42, -26), (42, -26), (-24, -38), (24, -38), (0, -40)):
        s.shape(oval(x, y, 17, 15), c.SOOT, 2.5)
    s.shape("M24 -58C30 -124 90 -132 118 -104Q100 -104 98 -92Q84 -94 78 -80Q60 -80 24 -58Z", c.WHITE, 3)
    s.line("M30 -62Q56 -108 100 -112", 2)
    s.shape("M-52 -38C-96 -72 -10 -104 44 -78Q70 -62 52 -38Z", c.TEAL)
    s.shape("M-52 -34Q0 -52 52 -34V-48Q0 -66 -52 -48Z", c.GOLD, 3)
    s.shape(oval(28, -52, 9), c.RED, 2.5)
