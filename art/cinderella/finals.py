"""The three finals: those who stand in Cinderella's way."""

from art.cinderella import colours as c
from art.cinderella import people, props
from art.cinderella.creatures import mouse
from art.cinderella.scenery import arch, backdrop, flower, leaf, scatter
from art.kit import INK, Sheet, box, oval


def ugly_sisters(s: Sheet) -> None:
    backdrop(s, c.BUTTER)
    for x in range(10, 570, 90):
        s.shape(box(x, 0, 40, 660), c.GOLD, 0, opacity=0.45)
    s.shape(box(0, 640, 570, 200), c.WINE)
    with s.at(170, 316, 0.92, -4):
        people.skirt(s, c.PINE, c.ROSE, c.WHITE)
        people.bodice(s, c.LIME, c.ROSE, c.FAIR)
        people.arm(s, (52, 100), (120, 150), (42, 190), c.FAIR, c.FAIR)
        s.limb("M-112 70L-118 0", c.GOLD, 9, 3)
        s.shape(oval(-120, -26, 30, 40), c.GOLD)
        s.shape(oval(-120, -26, 20, 30), c.SKY, 2.5)
        s.line("M-126 -52l10 20l-12 10l14 22", 2.5)
        people.arm(s, (-52, 100), (-116, 150), (-112, 60), c.FAIR, c.FAIR)
        people.puffs(s, c.ROSE)
        people.pearls(s, c.RED)
        _wig(s, c.WHITE, (3, 3, 3, 2, 1))
        people.face(s, c.FAIR, "haughty", lips=True)
        s.shape(oval(-26, 34, 3.5), INK, 0)
        with s.at(20, -186):
            s.shape("M-48 -8H52L34 20H-32Z", c.BROWN, 3)
            s.shape("M0 -12V-84Q44 -50 40 -16ZM-8 -14V-70Q-40 -44 -40 -16Z", c.RED, 3)
        with s.at(-36, -84, 0.6, -20):
            props.bow(s, c.BLUE)
    with s.at(404, 372, 0.98, 4):
        with s.at(0, 40, 0.76):
            people.skirt(s, c.PLUM, c.ORANGE, c.BUTTER)
        people.bodice(s, c.ORANGE, c.WHITE, c.FAIR)
        people.arm(s, (-52, 100), (-116, 150), (-40, 184), c.FAIR, c.FAIR)
        with s.at(92, 110, 0.85, 10):
            props.fan(s, c.TEAL, c.WHITE)
        people.arm(s, (52, 100), (70, 200), (92, 120), c.FAIR, c.FAIR)
        people.puffs(s, c.LILAC)
        people.pearls(s)
        for turn, fill in ((-26, c.TEAL), (34, c.RED), (4, c.NIGHT)):
            leaf(s, 0, -110, 170, turn, fill)
        _wig(s, c.ROSE, (4, 4, 3))
        people.face(s, c.FAIR, "cross", lips=True)
        flower(s, 44, -72, 26, c.WHITE, c.TEAL, 7)


def _wig(s: Sheet, fill: str, rows: tuple[int, ...]) -> None:
    curls = [(x, y) for x in (-56, 56) for y in (34, 4, -26)]
    for row, count in enumerate(rows):
        curls += [(38 * i - 19 * (count - 1), -52 - 28 * row) for i in range(count)]
    for x, y in reversed(curls):
        with s.at(x, y, 1, s.random.uniform(0, 360)):
            s.shape(oval(0, 0, 24), fill, 3)
            s.line("M0 0q7 -2 4 -8q-12 -6 -15 7q2 14 17 11", 2.5)


def stepmother(s: Sheet) -> None:
    backdrop(s, "#8f9c86")
    s.shape(box(0, 470, 570, 190), c.BROWN)
    for x in range(10, 570, 96):
        s.shape(box(x, 494, 72, 130, 4), c.TAN, 3)
    s.shape(box(0, 650, 570, 200), c.SAND)
    s.line("M60 650L0 760M170 650L130 770M400 650L440 770M500 650L570 750", 3)
    s.shape(arch(466, 330, 124, 270), c.NIGHT, 9, c.CREAM)
    with s.inside(arch(466, 326, 116, 262)):
        s.shape("M490 60L430 190h36L436 300L516 160h-38L520 60Z", c.BUTTER, 0)
        s.line("M424 110l-8 24M452 84l-8 24M510 200l-8 24M490 262l-8 24M426 216l-8 24", 4, c.SKY)
    for x, y, fill in ((84, 222, c.BLUSH), (72, 368, c.CREAM)):
        s.shape(oval(x, y, 46, 58), c.GOLD)
        s.shape(oval(x, y, 35, 47), fill, 2.5)
        with s.at(x, y, 1, flip=y > 300):
            s.shape(
                "M-22 36L-8 16"
                "C-32 4 -22 -22 -12 -24C-22 -44 14 -46 10 -22l4 12l14 10l-14 4q0 12 -8 12L18 36Z",
                INK,
                0,
            )
    with s.at(280, 190, 1.15):
        s.shape("M-30 90L-104 -10Q-70 0 -60 -24Q0 20 60 -24Q70 0 104 -10L30 90Z", c.WHITE)
        s.line("M-40 60L-84 4M40 60L84 4", 2.5)
        people.skirt(s, c.SOOT, c.TEAL, c.LILAC)
        s.shape("M-16 196L-66 482Q0 494 66 482L16 196Z", c.TEAL)
        s.line(
            "M-20 250l20 16l20 -16M-28 306l28 20l28 -20M-38 364l38 24l38 -24M-48 424l48 28l48 -28",
            7,
            c.BUTTER,
        )
        people.bodice(s, c.SOOT, c.TEAL, c.FAIR)
        people.arm(s, (-52, 100), (-128, 150), (-44, 190), c.SOOT, c.FAIR)
        people.arm(s, (52, 100), (128, 150), (44, 190), c.SOOT, c.FAIR)
        people.puffs(s, c.TEAL)
        people.pearls(s, c.LIME)
        people.face(s, c.FAIR, "haughty", lips=True)
        s.shape("M-50 4C-64 -80 64 -80 50 4Q40 -40 0 -30Q-40 -40 -50 4Z", c.RUST)
        s.shape(
            "M-54 -30C-80 -90 -30 -100 0 -130C30 -100 80 -90 54 -30Q30 -60 0 -42Q-30 -60 -54 -30Z", c.SOOT
        )
        for x, y in (
            (-50, -42),
            (-34, -54),
            (-16, -54),
            (0, -46),
            (16, -54),
            (34, -54),
            (50, -42),
            (0, -100),
        ):
            s.shape(oval(x, y, 6.5), c.WHITE, 2)
        s.limb(oval(-70, 232, 18), c.GOLD, 4, 2.5)
        for turn in (36, 4, -28):
            with s.at(-70, 248, 1, turn):
                s.limb("M0 0V72h12M0 58h10" + oval(0, 8, 7), c.GOLD, 5, 2.2)
    s.shape(box(444, 452, 110, 14), c.CREAM, 3)
    for x, scale in ((478, 1), (524, 0.75)):
        with s.at(x, 440, scale):
            props.candle(s)
    s.limb("M456 690C456 620 540 620 540 690", c.SLATE, 4, 2.5)
    s.shape("M452 684H544L532 752H464Z", c.STONE)
    s.line("M456 704H540M462 734H534", 4)


def lucifer(s: Sheet) -> None:
    backdrop(s, "#35406f")
    for x, y in scatter(s, (30, 30, 545, 520), 78):
        with s.at(x, y, s.random.uniform(0.8, 1.2), s.random.uniform(0, 360)):
            s.shape(
                "M-24 0Q0 -20 18 0L30 -11V11L18 0Q0 20 -24 0Z", s.random.choice((c.SKY, c.LILAC, c.ICE)), 2
            )
            s.shape(oval(-12, -2, 2.6), INK, 0)
    s.shape(box(0, 540, 570, 70), c.CREAM)
    s.shape(box(0, 610, 570, 200), c.TAN)
    s.shape(arch(78, 610, 84, 104), INK)
    with s.at(70, 590, 0.36):
        mouse(s, c.STONE)
    s.shape(oval(300, 668, 196, 54), c.PLUM)
    s.line(oval(300, 664, 176, 40), 5, c.GOLD)
    with s.at(290, 270):
        _cat(s)
    s.line("M120 720C180 770 240 700 300 736S380 750 400 730", 5, c.RED)
    s.shape(oval(88, 706, 46), c.RED)
    s.line("M52 680q44 6 66 58M46 704q32 6 48 46M76 662q40 14 56 56M100 664q-4 14 -14 22", 3.5, c.BLUSH)
    s.shape("M420 716H540Q530 754 480 754T420 716Z", c.BLUE)
    s.shape(oval(480, 716, 60, 14), c.WHITE)


def _cat(s: Sheet) -> None:
    tail = "M90 370C230 380 230 260 190 200S170 90 216 84"
    s.limb(tail, c.ORANGE, 36)
    s.line("M150 350l14 30M188 316l30 14M190 262l32 -8M166 200l30 -16M156 140l34 4", 11, c.BROWN)
    body = "M-56 70C-80 160 -150 250 -136 340Q-126 396 -60 396H60Q126 396 136 340C150 250 80 160 56 70Z"
    s.shape(body, c.ORANGE)
    with s.inside(body):
        for side in (-1, 1):
            for y in range(150 + side * 10, 370, 46):
                reach = s.random.uniform(52, 84)
                s.shape(f"M{side * 160} {y - 20}L{side * reach} {y + 14}L{side * 160} {y + 22}Z", c.BROWN, 0)
        s.shape("M-44 80Q-60 190 0 262Q60 190 44 80Z", c.CREAM, 0)
    s.line(body + "M-58 260L-52 384M58 260L52 384M0 290V390")
    for x in (-32, 32):
        s.shape(oval(x, 392, 34, 20), c.CREAM)
        s.line(f"M{x - 10} 394v16M{x + 10} 394v16", 3)
    for flip in (False, True):
        with s.at(0, 0, flip=flip):
            s.shape("M30 -76L108 -146Q124 -80 100 -30Z", c.ORANGE)
            s.shape("M58 -72L100 -116Q106 -80 96 -54Z", c.ROSE, 0)
    s.shape(
        "M0 -86C70 -86 104 -50 108 0l22 18l-20 6l14 22l-26 2Q60 98 0 98"
        "T-98 48l-26 -2l14 -22l-20 -6l22 -18C-104 -50 -70 -86 0 -86Z",
        c.ORANGE,
    )
    s.shape("M-10 -84L0 -36L10 -84ZM-42 -78L-24 -46L-24 -83ZM42 -78L24 -46L24 -83Z", c.BROWN, 0)
    s.shape(oval(0, 52, 56, 38), c.CREAM, 0)
    for flip in (False, True):
        with s.at(0, 0, flip=flip):
            s.shape("M18 2L82 -24C84 20 36 28 18 2Z", c.LIME)
            s.shape(oval(36 if flip else 62, 1, 6, 14), INK, 0)
            s.line("M14 2L88 -27", 7)
            s.line("M50 46L156 30M50 56L150 66", 3, c.WHITE)
            s.shape("M18 65l7 16l6 -18Z", c.WHITE, 2)
            s.line("M0 44Q14 84 48 50")
    s.shape("M-14 28H14L0 46Z", c.WINE, 3)
    with s.at(0, 116, 0.85):
        props.bow(s, c.TEAL)
