"""The sets worth 1 to 4: those who help Cinderella."""

from art.cinderella import colours as c
from art.cinderella import people, props
from art.cinderella.creatures import bird, eye, mouse
from art.cinderella.scenery import (
    arch,
    backdrop,
    bush,
    cloud,
    flower,
    leaf,
    meadow,
    scatter,
    sparkle,
    stars,
)
from art.kit import INK, Sheet, box, oval, star


def bruno(s: Sheet) -> None:
    backdrop(s, c.SKY, c.CREAM, c.CREAM)
    cloud(s, 250, 100, 0.9)
    s.limb("M500 420Q510 260 470 150", c.BROWN, 30)
    bush(s, 400, 90, 70, c.GREEN, c.RED)
    bush(s, 500, 140, 90, c.PINE, c.GOLD)
    s.shape("M0 500Q250 440 570 490V880H0Z", c.LIME)
    s.shape("M384 540V370L476 290L568 370V540Z", c.SAND)
    s.line("M386 390h180M386 430h180M386 470h180M386 506h180", 2.5)
    s.shape(arch(482, 540, 84, 140), c.SOOT)
    s.limb("M370 380L476 284L582 380", c.RED, 22)
    with s.at(478, 354, 0.9):
        props.heart(s, c.WINE)
    for x, y, size in ((72, 204, 52), (56, 390, 40), (128, 450, 30)):
        s.limb(f"M{x} {y}Q{x + 20} 450 {x} 560", c.GREEN, 7, 2.5)
        leaf(s, x + 6, y + 100, 50, 55, c.PINE)
        leaf(s, x + 6, y + 116, 46, -55)
        flower(s, x, y, size, c.GOLD, c.BROWN, 13)
    meadow(s, (30, 550, 550, 750), 52, (c.WHITE, c.RED))
    with s.at(274, 320):
        _dog(s)
    s.shape("M408 690H514L530 742H392Z", c.BLUE)
    s.text("B", 461, 732, 42, c.WHITE)
    with s.at(110, 716, 1, -14):
        knuckle = "c8 -26 38 -4 20 8c18 12 -12 34 -20 8"
        s.shape(f"M-36 -8H36{knuckle}H-36c-8 26 -38 4 -20 -8c-18 -12 12 -34 20 -8Z", c.WHITE)


def _dog(s: Sheet) -> None:
    s.shape("M-110 300C-200 290 -220 220 -196 170C-180 220 -150 240 -100 246Z", c.SOOT)
    for x in (-1, 1):
        s.shape(oval(x * 92, 282, 54, 64), c.WHITE if x < 0 else c.RUST)
        s.shape(oval(x * 122, 340, 42, 20), c.WHITE)
    body = "M-66 60C-100 150 -100 260 -80 330H80C100 260 100 150 66 60Z"
    s.shape(body, c.WHITE)
    with s.inside(body):
        s.shape(oval(-92, 160, 44, 52) + oval(88, 130, 34, 28), c.RUST, 0)
        s.shape(box(-16, 230, 32, 110), c.STONE, 0)
    s.line(body)
    for flip in (False, True):
        with s.at(0, 0, flip=flip):
            s.shape("M70 200Q62 280 62 325C90 335 85 364 50 364C20 364 10 355 12 325L10 226", c.WHITE)
            s.line("M40 346v16M60 346v16M134 342v14", 3)
    for x, y, size in (
        (-40, 270, 11),
        (-32, 306, 7),
        (42, 250, 8),
        (36, 296, 12),
        (-112, 272, 14),
        (30, 196, 9),
    ):
        s.shape(oval(x, y, size), c.SOOT, 0)
    s.line("M-30 160l12 22l10 -16l10 22l12 -26", 3)
    s.limb("M-64 82Q0 124 64 82", c.RED, 20)
    s.shape(star(0, 130, 23, waist=0.55), c.GOLD, 3)
    head = (
        "M-85 -30C-88 -80 -50 -96 -20 -96l4 -18l14 14l14 -18l6 22"
        "C50 -96 88 -80 85 -30C100 20 90 80 0 88C-90 80 -100 20 -85 -30Z"
    )
    s.shape(head, c.WHITE)
    with s.inside(head):
        s.shape(oval(54, -34, 44, 52), c.RUST, 0)
    s.line(head)
    s.shape("M55 -84C110 -112 160 -40 145 30C135 65 100 50 95 10C92 -30 80 -55 55 -84Z", c.BROWN)
    s.shape("M-52 -86C-70 -140 -150 -130 -156 -50C-150 -20 -120 -30 -104 -64Q-96 -44 -84 -40Z", c.SOOT)
    for x in (-38, 38):
        s.shape(oval(x, -26, 18, 20), c.WHITE, 3)
        eye(s, x, -24, 14)
    s.line("M-54 -58q14 -12 28 -2M54 -58q-14 -12 -28 -2", 4)
    s.shape("M-40 46Q0 104 40 46Z", c.WINE)
    s.shape("M-17 58V86C-14 110 18 110 19 86V58Z", c.ROSE, 3)
    s.line("M1 64v22", 2.5)
    s.shape("M-62 26C-60 66 -10 66 0 40C10 66 60 66 62 26", c.WHITE)
    s.line("M0 20v20")
    s.shape("M-24 4Q0 -10 24 4Q20 28 0 28T-24 4Z", INK)
    s.line("M-10 5h12", 4, c.WHITE)


def blue_birds(s: Sheet) -> None:
    backdrop(s, c.BUTTER, c.CREAM, c.BLUSH)
    cloud(s, 96, 372, 0.7, flip=True)
    cloud(s, 520, 330, 0.5)
    s.limb("M580 60Q440 110 300 50M470 86Q500 150 540 190", c.BROWN, 13)
    s.limb("M-10 730Q200 640 580 690M120 684Q50 620 44 520M470 680Q520 620 520 530", c.BROWN, 22)
    blossom = (
        (300, 52), (366, 84), (430, 50), (478, 112), (526, 66), (528, 186), (46, 520), (84, 590), (40, 650),
        (70, 730), (170, 726), (520, 520), (498, 600), (520, 724), (290, 730), (410, 736), (220, 60),
    )  # fmt: skip
    for x, y in blossom:
        for _ in range(2):
            leaf(
                s,
                x,
                y,
                s.random.uniform(46, 60),
                s.random.uniform(0, 360),
                s.random.choice((c.GREEN, c.PINE)),
            )
        flower(s, x, y, s.random.uniform(21, 30), s.random.choice((c.WHITE, c.ROSE)), c.WINE)
    s.limb("M306 222C400 230 440 170 470 250S400 330 330 330S250 340 262 396", c.RED, 12, 3)
    s.limb("M262 396C240 470 160 380 110 420S90 470 60 450", c.RED, 12, 3)
    with s.at(196, 246, 1.1, 4):
        bird(s, c.BLUE, c.ORANGE)
    with s.at(372, 444, 1.05, 6, flip=True):
        bird(s, c.BLUE, c.GOLD)
    with s.at(204, 590, 0.9):
        bird(s, c.BLUE, c.ORANGE, flying=False)
    for x, y in ((356, 610), (424, 610), (390, 602)):
        s.shape(oval(x, y, 21, 28), c.ICE, 3)
        s.shape(oval(x - 5, y - 12, 4) + oval(x + 8, y - 2, 3), c.TEAL, 0)
    s.shape("M316 616Q390 636 464 616C470 706 310 706 316 616Z", c.TAN)
    for u, v in scatter(s, (318, 632, 420, 668), 17):
        s.line(f"M{u} {v}q22 12 44 {s.random.uniform(-12, 12)}", 3.5, s.random.choice((INK, c.BUTTER)))


def fairy_godmother(s: Sheet) -> None:
    backdrop(s, c.NIGHT, c.PLUM, c.PLUM)
    stars(s, (30, 30, 545, 640), 54, (c.BUTTER, c.WHITE, c.LILAC))
    s.shape("M0 680Q280 620 570 690V880H0Z", c.PINE)
    with s.at(270, 262, 0.96):
        for flip in (False, True):
            with s.at(0, 0, flip=flip):
                s.shape("M20 150C120 150 220 200 190 270C130 300 60 230 20 150Z", c.LILAC)
                s.shape("M20 130C60 20 180 -50 226 0C250 90 140 160 20 130Z", c.ICE)
                s.line("M40 120L200 14M110 74l10 -44M130 60l66 16M50 166L170 250", 3, c.PLUM)
                s.shape(oval(190, 40, 13) + oval(150, 102, 9) + oval(160, 220, 12), c.ROSE, 2.5)
        s.shape(people.SKIRT, c.TEAL)
        with s.inside(people.SKIRT):
            stars(s, (-180, 220, 180, 450), 46)
            s.shape("M-200 430Q0 490 200 430V520H-200Z", c.GOLD, 3)
        s.line(people.SKIRT)
        people.bodice(s, c.GREEN, c.BUTTER, c.UMBER)
        people.arm(s, (-52, 100), (-110, 190), (-40, 190), c.MINT, c.UMBER)
        s.limb("M128 60L186 -130", c.WHITE, 6, 2.5)
        people.arm(s, (52, 100), (120, 140), (134, 40), c.MINT, c.UMBER)
        people.puffs(s, c.GOLD)
        for x, y in ((-52, 36), (52, 36), (-60, 10), (60, 10), (-54, -16), (54, -16)):
            s.shape(oval(x, y, 19), c.WHITE, 3)
        people.face(s, c.UMBER, lips=True)
        s.line(oval(-19, 4, 15) + oval(19, 4, 15) + "M-4 2h8", 3, c.BUTTER)
        people.pearls(s)
        s.shape("M-48 -40C-30 -100 -20 -170 -70 -212C20 -200 36 -110 48 -40Z", c.ROSE)
        s.shape("M-84 -26Q0 -78 84 -26Q0 -36 -84 -26Z", c.GOLD)
        s.shape(star(4, -90, 20) + star(-8, -146, 13, turn=20), c.WHITE, 2)
        s.shape(oval(188, -140, 70), s.gradient(c.BUTTER, "#fbe39a00", radial=True), 0)
        s.shape(star(188, -140, 44, turn=16), c.BUTTER)
    with s.at(464, 700, 1.05, 6):
        props.pumpkin(s)
    for x, y, size in ((500, 590, 24), (524, 520, 16), (470, 548, 12), (508, 230, 20)):
        sparkle(s, x, y, size, c.BUTTER)
    for x, y, scale in ((66, 724, 1.1), (128, 748, 0.75)):
        with s.at(x, y, scale):
            s.shape(box(-10, -30, 20, 46, 6), c.CREAM, 3)
            s.shape("M-38 -24C-34 -76 34 -76 38 -24Z", c.RED, 3)
            s.shape(oval(-16, -38, 7) + oval(6, -50, 6) + oval(20, -34, 5), c.WHITE, 0)


def gus_and_jaq(s: Sheet) -> None:
    backdrop(s, c.MINT)
    for x in range(50, 570, 74):
        s.line(f"M{x} 0V600", 3, c.TEAL, 0.35)
    for x, height, fill, label in ((196, 104, c.WINE, "Jam"), (304, 128, c.GOLD, "Figs")):
        s.shape(box(x - 44, 196 - height, 88, height, 16), fill)
        s.shape(f"M{x - 38} {182 - height}h76l12 32l-20 -8l-14 10l-16 -10l-16 10l-14 -10l-20 8Z", c.WHITE, 3)
        s.shape(box(x - 35, 136, 70, 42, 8), c.CREAM, 2.5)
        s.text(label, x, 167, 31)
    with s.at(430, 196, 1.6):
        props.jug(s, c.BLUE, c.WHITE)
    s.shape(box(0, 196, 570, 22), c.BROWN)
    s.line("M70 218v170M500 218v40", 3)
    for x, y in ((56, 270), (88, 312), (54, 354), (84, 396)):
        s.shape(
            f"M{x} {y - 34}c6 16 26 16 26 36c0 28 -52 28 -52 0c0 -20 20 -20 26 -36Z",
            s.random.choice((c.RUST, c.WHITE, c.PLUM)),
            3,
        )
        s.line(f"M{x} {y - 16}q-14 20 0 38q14 -18 0 -38", 2)
    for turn in (130, 230, 155, 205, 180):
        leaf(s, 500, 250, 84, turn, c.PINE if turn % 2 else c.GREEN)
    s.shape(box(0, 620, 570, 200), c.TAN)
    s.line("M0 668H570M0 722H570M140 668v54M420 722v50", 3, c.BROWN)
    with s.at(430, 668, 2):
        props.reel(s, c.RED)
    s.line("M476 620C560 640 520 720 440 706S370 750 340 730", 6, c.RED)
    with s.at(424, 436, 1.05, flip=True):
        mouse(s, c.SLATE, 0.8)
        s.limb("M30 80L92 -50" + oval(96, -58, 5, 9), c.WHITE, 4, 2.2)
    s.shape("M40 590L220 520L316 590V706H40Z", c.BUTTER)
    s.shape(box(40, 590, 276, 116), c.GOLD)
    for x, y, size in ((84, 634, 22), (160, 672, 17), (204, 622, 13), (266, 660, 25), (110, 686, 8)):
        s.shape(oval(x, y, size), c.RUST, 3)
    with s.at(186, 470, 1.15):
        mouse(s, c.WHITE, 1.25)
        s.shape("M66 0l32 -24l12 34l-40 4Z", c.GOLD, 3)
        s.shape(oval(62, -2, 10), c.BLUSH, 3)
    for x, y, fill in ((86, 736, c.BLUE), (210, 738, c.WHITE), (500, 738, c.TEAL)):
        s.shape(oval(x, y, 22, 16), fill, 3)
        s.shape(oval(x - 7, y, 3.5) + oval(x + 7, y, 3.5), INK, 0)
