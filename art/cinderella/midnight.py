"""The sets worth 10 to 12: midnight, and what came of it."""

from art.cinderella import colours as c
from art.cinderella import people, props
from art.cinderella.creatures import bird, eye
from art.cinderella.scenery import (
    arch,
    backdrop,
    cloud,
    leaf,
    masonry,
    rose,
    scatter,
    sparkle,
    stars,
)
from art.kit import INK, Sheet, box, oval, polar, star

HOURS = ("XII", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI")


def clock(s: Sheet) -> None:
    backdrop(s, c.NIGHT, c.BLUE)
    stars(s, (30, 30, 545, 560), 50)
    cloud(s, 60, 280, 0.8, c.LILAC)
    s.shape(oval(478, 140, 62), c.BUTTER)
    masonry(s, (130, 230, 440, 770), 38, (c.TAN, c.SAND, c.RUST, c.SAND))
    s.line(box(130, 230, 310, 560))
    s.shape(box(200, 120, 170, 120), c.SAND)
    s.shape(arch(285, 238, 120, 110), c.SOOT)
    with s.at(280, 142, 0.9, -14):
        props.bell(s)
    s.shape("M170 124Q260 90 285 26Q310 90 400 124Z", c.TEAL)
    s.shape(box(106, 232, 430, 22, 6), c.CREAM)
    s.shape(star(285, 446, 204, 24, 0.9), c.GOLD)
    s.shape(oval(285, 446, 172), c.WHITE)
    s.shape(oval(285, 446, 104), c.SKY, 3)
    s.shape(star(285, 446, 84, 8, 0.5), c.BUTTER, 2.5)
    for hour, numeral in enumerate(HOURS):
        with s.at(285, 446, turn=30 * hour):
            s.text(numeral, 0, -120, 38 if hour in (7, 8) else 46, INK if hour else c.RED)
    for turn, scale in ((-20, 1.04), (-2, 0.8)):
        with s.at(285, 446, scale, turn):
            s.shape("M-5 26V-62C-28 -72 -8 -88 0 -112C8 -88 28 -72 5 -62V26Z", INK, 1)
    s.shape(oval(285, 446, 14), c.RED, 3)
    with s.at(484, 184):
        _owl(s)
    for x, y, fill, roof in (
        (56, 620, c.BLUSH, c.WINE),
        (516, 600, c.CREAM, c.PINE),
        (140, 706, c.WHITE, c.RED),
        (440, 712, c.LILAC, c.SOOT),
    ):
        s.shape(box(x - 50, y, 100, 170), fill)
        s.shape(f"M{x - 62} {y}l62 -72l62 72Z", roof)
        s.shape(oval(x, y - 26, 11), c.BUTTER, 2.5)
        for u, v in ((-34, 14), (10, 14), (-34, 70), (10, 70)):
            s.shape(box(x + u, y + v, 24, 32), s.random.choice((c.GOLD, c.NIGHT)), 3)
    s.shape(arch(288, 780, 84, 104), c.WINE)


def _owl(s: Sheet) -> None:
    s.shape("M-34 -64Q0 -48 34 -64C44 -20 52 48 0 48S-44 -20 -34 -64Z", c.BROWN)
    s.shape(oval(0, 16, 23, 28), c.CREAM, 0)
    s.line("M-14 8l5 6l5 -6M4 8l5 6l5 -6M-5 24l5 6l5 -6", 3)
    for x in (-16, 16):
        s.shape(oval(x, -28, 16), c.WHITE, 2.5)
        eye(s, x, -28, 9)
    s.shape("M-6 -16h12l-6 14Z", c.ORANGE, 2)


def glass_slipper(s: Sheet) -> None:
    backdrop(s, "#3a1838")
    for turn in range(0, 360, 30):
        with s.at(285, 400, turn=turn):
            s.shape("M0 0L-70 -520H70Z", c.PLUM, 0, opacity=0.7)
    s.shape(oval(285, 400, 240), s.gradient("#c3a6dcdd", "#c3a6dc00", radial=True), 0)
    for step, y in enumerate((580, 640, 700)):
        masonry(s, (0, y + 14, 570, y + 62), 48, (c.SLATE, c.STONE))
        s.shape(box(-10, y, 590, 18), c.WHITE, 3)
        s.shape(box(150 - 20 * step, y, 270 + 40 * step, 62), c.TEAL, 3)
    s.limb("M570 300C500 240 560 140 470 90S300 90 190 50M0 190C90 200 20 320 60 400", c.GREEN, 7, 3)
    for x, y, size, fill in (
        (520, 250, 28, c.WHITE), (510, 150, 36, c.ROSE), (436, 70, 30, c.WHITE), (340, 82, 22, c.RED),
        (226, 58, 27, c.ROSE), (56, 212, 31, c.WHITE), (48, 320, 23, c.RED), (56, 410, 19, c.BLUSH),
    ):  # fmt: skip
        rose(s, x, y, size, fill)
    s.shape("M70 520Q285 470 500 520Q474 570 516 630Q285 690 54 630Q96 570 70 520Z", c.RED)
    s.shape("M62 606Q285 650 506 606L516 630Q285 690 54 630Z", c.WINE, 0)
    s.limb("M54 630Q285 690 516 630", c.GOLD, 10, 3)
    for x, y, turn in ((70, 520, 40), (500, 520, -40), (56, 632, 8), (514, 632, -8)):
        with s.at(x, y, 1, turn):
            s.shape("M0 0Q-18 20 -18 58H18Q18 20 0 0Z" + oval(0, 0, 11), c.GOLD, 3)
            s.line("M-6 26v30M6 26v30", 2)
    s.shape(oval(300, 574, 170, 18), c.WINE, 0)
    with s.at(272, 440, 1.85):
        props.slipper(s)
    for x, y, size in (
        (300, 270, 46),
        (400, 350, 32),
        (210, 190, 28),
        (462, 424, 24),
        (386, 204, 20),
        (140, 180, 14),
        (474, 330, 14),
        (304, 360, 16),
    ):
        sparkle(s, x, y, size, c.WHITE if size > 25 else c.BUTTER)
    for x, y, turn in ((130, 740, 70), (420, 730, -50), (280, 716, 110)):
        leaf(s, x, y, 36, turn, c.BLUSH)


def lived_happily_ever_after(s: Sheet) -> None:
    backdrop(s, c.SKY, c.WHITE, c.BUTTER)
    for x, y in scatter(s, (60, 100, 510, 700), 50):
        with s.at(x, y, s.random.uniform(0.4, 0.75), s.random.uniform(-40, 40)):
            props.heart(s, s.random.choice((c.RED, c.ROSE, c.GOLD)))
    s.limb("M44 780V300A241 250 0 0 1 526 300V780", c.PINE, 26)
    with s.at(376, 356, 1.12, -5):
        people.doublet(s, c.BLUE, c.GOLD, c.WHITE)
        people.arm(s, (52, 96), (104, 150), (52, 196), c.BLUE, c.UMBER)
        people.arm(s, (-50, 96), (-60, 170), (-90, 186), c.BLUE, c.UMBER)
        people.puffs(s, c.WHITE)
        people.prince_head(s, "blissful")
    with s.at(206, 384, 1.08, 6):
        s.shape("M0 -70C-110 -70 -110 120 -170 300H60C90 120 110 -70 0 -70Z", c.ICE, 3)
        people.long_hair(s)
        people.skirt(s, c.WHITE, c.GOLD, c.BLUSH)
        people.bodice(s, c.WHITE, c.GOLD, c.FAIR)
        people.arm(s, (-52, 100), (-90, 190), (-14, 200), c.FAIR, c.FAIR)
        people.arm(s, (52, 100), (56, 160), (88, 160), c.FAIR, c.FAIR)
        people.puffs(s, c.BLUSH)
        people.cinderella_head(s, "blissful", garland=False)
        with s.at(0, -52, 0.6):
            props.crown(s)
        for x, y, fill in ((-30, 186, c.RED), (8, 180, c.GOLD), (-8, 212, c.ROSE)):
            rose(s, x, y, 20, fill)
    posts = [(x + s.random.uniform(-8, 14), y) for x in (44, 520) for y in range(370, 780, 72)]
    for x, y in [*posts, *(polar(285, 300, 244, turn) for turn in range(-90, 91, 18))]:
        rose(s, x, y, s.random.uniform(19, 31), s.random.choice((c.RED, c.ROSE, c.WHITE, c.GOLD)))
    for x, turn in ((272, 22), (298, -22)):
        with s.at(x, 92, 0.85, turn):
            props.bell(s)
    with s.at(285, 88, 0.8):
        props.bow(s, c.BLUE)
    with s.at(166, 236, 0.5, -10):
        bird(s, c.WHITE, c.BLUSH)
