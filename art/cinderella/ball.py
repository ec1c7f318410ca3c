"""The sets worth 5 to 9: the way to the ball."""

from art.cinderella import colours as c
from art.cinderella import people, props
from art.cinderella.creatures import mouse
from art.cinderella.scenery import (
    arch,
    backdrop,
    bush,
    cloud,
    curtain,
    fir,
    flower,
    leaf,
    masonry,
    meadow,
    moon,
    scatter,
    stars,
    tiles,
    tower,
)
from art.kit import INK, Sheet, box, oval, polar, star


def coach(s: Sheet) -> None:
    backdrop(s, c.NIGHT, c.TEAL, c.MINT)
    stars(s, (30, 30, 545, 330), 56)
    moon(s, 468, 104, 0.95)
    s.shape("M0 520Q140 440 300 520T570 480V880H0Z", c.GREEN)
    fir(s, 52, 520, 1.4)
    fir(s, 530, 520, 1.1)
    s.shape("M0 640Q280 600 570 640V880H0Z", c.SAND)
    for x, y in scatter(s, (30, 660, 550, 756), 44):
        s.shape(oval(x, y, s.random.uniform(10, 22), 8), s.random.choice((c.BROWN, c.CREAM, c.TAN)), 2)
    s.limb("M60 440C20 480 80 560 150 560H420C500 560 520 500 490 456", c.GOLD, 12)
    s.limb("M110 400C50 380 50 290 88 276q24 -4 20 20", c.GREEN, 8)
    with s.at(106, 322, 1):
        s.shape("M-17 0h34l-6 42h-22Z", c.BUTTER, 3)
        s.shape("M-22 0L0 -24L22 0Z", c.SOOT, 3)
    s.limb("M274 260C270 200 300 170 330 180C360 194 330 226 318 208", c.GREEN, 16)
    for x, width, height, fill in (
        (-92, 72, 132, c.RUST),
        (92, 72, 132, c.RUST),
        (-56, 74, 150, c.ORANGE),
        (56, 74, 150, c.ORANGE),
    ):
        s.shape(oval(280 + x, 410, width, height), fill)
    s.shape(oval(280, 410, 72, 158), c.GOLD)
    for turn, fill in ((-100, c.GREEN), (100, c.LIME), (-50, c.LIME), (-140, c.PINE), (146, c.GREEN)):
        leaf(s, 276, 256, 84 if abs(turn) < 110 else 60, turn, fill)
    s.shape(arch(280, 524, 112, 210), c.CREAM)
    s.shape(arch(280, 444, 92, 120), c.WINE, 3)
    with s.inside(arch(280, 444, 92, 120)), s.at(280, 386, 0.62):
        people.long_hair(s)
        people.bodice(s, c.GOLD, c.WHITE, c.FAIR)
        people.cinderella_head(s)
    with s.at(280, 502, 0.52):
        props.crown(s)
    for x in (180, 380):
        s.shape(oval(x, 390, 22, 40), c.NIGHT)
        s.line(f"M{x - 20} 390h40M{x} 352v76", 4, c.BUTTER)
    s.line("M520 400Q550 440 570 430", 4, c.RED)
    with s.at(484, 408, 0.52):
        mouse(s, c.WHITE)
        s.shape("M-26 -122l-4 -62h56l-4 62h20v12h-88v-12Z", c.RED, 3)
    s.shape(box(444, 452, 84, 18, 8), c.RED)
    _wheel(s, 140, 610, 96, 9, c.WHITE)
    _wheel(s, 432, 630, 76, 7, c.RED)
    s.shape("M246 566h68l10 40h-88Z", c.WINE)


def _wheel(s: Sheet, x: float, y: float, radius: float, spokes: int, fill: str) -> None:
    for spoke in range(spokes):
        with s.at(x, y, radius / 100, spoke * 360 / spokes):
            s.limb("M0 0Q30 -50 0 -96", fill, 7, 2.5)
    s.limb(oval(x, y, radius), c.GOLD, 13)
    flower(s, x, y, radius * 0.3, c.LIME, c.RED, 6)


def ball_dress(s: Sheet) -> None:
    backdrop(s, "#17565e")
    for x, y in scatter(s, (30, 30, 545, 600), 64):
        leaf(s, x, y, 30, s.random.uniform(0, 360), c.TEAL)
    s.shape(box(0, 640, 570, 200), c.BROWN)
    s.line("M0 680H570M0 730H570M120 640v40M470 680v50", 3)
    s.shape(oval(468, 160, 62, 92), c.GOLD)
    s.shape(oval(468, 160, 48, 78), c.ICE, 3)
    s.line("M440 160l44 -50M452 190l44 -50", 6, c.SKY)
    with s.at(468, 66, 0.7):
        props.bow(s, c.ROSE)
    with s.at(100, 262, 0.85, -14):
        props.fan(s, c.WHITE, c.ROSE)
    s.shape(box(20, 376, 112, 12), c.TAN, 3)
    for x, scale, thread in ((52, 0.75, c.RED), (102, 0.6, c.LILAC)):
        with s.at(x, 376, scale):
            props.reel(s, thread)
    with s.at(490, 340, 0.9, 20):
        for flip in (False, True):
            with s.at(0, 0, 1, -16 if flip else 16, flip):
                s.shape("M-6 20L0 -70L10 0L5 20Z", c.WHITE, 3)
                s.limb(oval(0, 38, 12, 16), c.GOLD, 6, 2.5)
    s.limb("M285 620V720M230 744Q285 690 340 744", c.SAND, 13)
    with s.at(285, 82, 1.17):
        s.shape(oval(0, 30, 17), c.TAN)
        people.ball_gown(s, c.SAND)
        people.puffs(s, c.WHITE)
        people.pearls(s)
    s.shape(box(420, 684, 116, 66, 6), c.WHITE)
    s.line("M440 700v46M466 700v46M492 700v46M518 700v46", 10, c.PLUM)
    s.shape(box(412, 672, 132, 24, 6), c.LILAC)
    for x, y, fill in ((56, 668, c.WHITE), (92, 654, c.SKY), (126, 674, c.GOLD)):
        s.line(f"M90 730L{x} {y}", 4, c.STONE)
        s.shape(oval(x, y, 9), fill, 2.5)
    s.shape(oval(90, 724, 48, 30), c.RED)
    s.line("M90 696q-34 24 -10 56M90 696q34 24 10 56", 3)


def palace(s: Sheet) -> None:
    backdrop(s, "#6fb7e6", c.ICE, c.ICE)
    for turn in range(0, 360, 30):
        with s.at(484, 92, turn=turn):
            s.shape("M-9 -38L0 -64L9 -38Z", c.ORANGE, 2.5)
    s.shape(oval(484, 92, 38), c.BUTTER)
    s.line("M466 86q5 -6 10 0M492 86q5 -6 10 0M470 102q14 14 28 0", 3)
    cloud(s, 84, 214, 0.8)
    cloud(s, 510, 236, 0.7, flip=True)
    s.line("M160 74q14 -14 24 4q12 -16 26 -6M356 62q10 -10 18 3q10 -12 20 -5", 4.5)
    s.shape("M0 460L70 340L150 450L440 440L510 330L570 420V600H0Z", c.LILAC)
    tower(s, 280, 420, 76, 216, c.RED, dome=True)
    tower(s, 192, 440, 54, 190, c.BLUE)
    tower(s, 372, 440, 58, 160, c.TEAL, dome=True)
    s.shape("M140 400l24 -50h236l24 50Z", c.WINE)
    masonry(s, (130, 400, 440, 570), 24, (c.BLUSH, c.CREAM, c.WHITE), c.TAN)
    s.line(box(130, 400, 310, 170))
    s.shape("M226 400L282 334L338 400Z", c.CREAM)
    flower(s, 282, 376, 19, c.BLUE, c.GOLD, 8)
    for x in (178, 222, 342, 386):
        s.shape(arch(x, 466, 24, 46), c.NIGHT, 2.5)
    tower(s, 104, 580, 72, 190, c.PLUM, dome=True)
    tower(s, 460, 580, 68, 210, c.RED)
    s.shape(arch(282, 570, 96, 122), c.GOLD)
    s.shape(arch(282, 570, 72, 108), c.BROWN, 3)
    s.line("M282 464V570M250 510h64M250 544h64", 3)
    s.shape("M0 580Q280 552 570 580V880H0Z", c.LIME)
    s.shape("M246 568C230 640 130 660 150 770H320C280 680 330 630 318 568Z", c.CREAM)
    s.line("M240 590h80M226 614h88M200 642h104M172 674h126M154 712h148", 3, c.TAN)
    meadow(s, (30, 650, 130, 750), 42, (c.RED, c.WHITE))
    for x, y, radius, fill, fruit in (
        (54, 580, 46, c.PINE, c.ROSE),
        (176, 572, 34, c.GREEN, c.WHITE),
        (384, 574, 36, c.PINE, c.GOLD),
    ):
        bush(s, x, y, radius, fill, fruit)
    fir(s, 526, 610, 1.1)
    s.shape("M570 640C420 610 330 660 350 720Q370 770 570 770Z", c.BLUE)
    s.line("M380 730q12 8 24 0t24 0M480 738q12 8 24 0t24 0", 4, c.ICE)
    with s.at(460, 700):
        s.limb("M-26 0C-56 -20 -14 -44 -30 -58q-8 -6 -14 2", c.WHITE, 11, 3)
        s.shape("M-46 -62l-16 14l20 -4Z", c.ORANGE, 2)
        s.shape("M-36 -6C-10 -10 10 -40 54 -30C50 -10 44 20 0 18Q-36 18 -36 -6Z", c.WHITE, 3)
        s.line("M-6 2q24 4 40 -18", 2.5)


def king_and_duke(s: Sheet) -> None:
    masonry(s, (0, 0, 570, 600), 50, (c.STONE, "#ddd6cc", "#b3aca8"), c.SLATE)
    tiles(s, 600, c.WHITE, c.SOOT)
    for x, y, fill in ((486, 50, c.BLUE), (368, 36, c.GOLD)):
        s.shape(f"M{x - 46} 0h92v{y + 130}l-46 -30l-46 30Z", fill)
    with s.at(486, 110, 0.56):
        props.crown(s)
    flower(s, 368, 80, 32, c.RED, c.WHITE, 6)
    with s.at(180, 204, 1.08):
        _king(s)
    with s.at(414, 350, 0.82):
        _duke(s)


def _king(s: Sheet) -> None:
    s.shape("M-50 70C-120 140 -140 340 -150 480H140C130 340 120 140 50 70Z", c.RED)
    for x, y in scatter(s, (-124, 290, -84, 440), 46):
        s.shape(star(x, y, 16, 4), c.GOLD, 2)
    s.shape("M-40 80L-56 480H56L40 80Z", c.PLUM)
    s.limb("M-50 100L-62 468M50 100L62 468", c.WHITE, 26)
    s.shape("M-40 56Q-100 80 -104 140Q0 186 104 140Q100 80 40 56Z", c.WHITE)
    ermine = [(side * (49 + y / 36), y) for side in (-1, 1) for y in range(200 + side * 14, 460, 52)]
    for x, y in (*ermine, (-76, 118), (-56, 88), (76, 120), (58, 90)):
        s.shape(f"M{x} {y - 10}l6 20h-12Z", INK, 0)
    s.limb("M-118 300L-124 30", c.GOLD, 9, 3)
    s.shape(star(-124, 12, 28, 6, 0.55), c.GOLD, 3)
    s.shape(oval(-124, 12, 9), c.TEAL, 2)
    people.arm(s, (-84, 160), (-84, 230), (-118, 196), c.WINE, c.OLIVE)
    s.shape(oval(0, 0, 60, 50), c.SLATE)
    people.face(s, c.OLIVE, "blissful")
    s.shape("M-46 14Q-30 50 0 46Q30 50 46 14C70 90 30 150 0 216C-30 150 -70 90 -46 14Z", c.STONE)
    s.line("M-24 70q-4 40 14 80M4 66q10 30 0 60M28 64q4 30 -8 66", 3, c.SLATE)
    s.shape("M0 22Q-24 14 -48 34Q-20 46 0 30Q20 46 48 34Q24 14 0 22Z", c.WHITE, 2.5)
    s.shape(oval(0, 16, 9, 8), c.ROSE, 2.5)
    with s.at(0, -36):
        props.crown(s)
    s.limb("M0 300V440", c.GOLD, 6, 2)
    s.shape(oval(0, 272, 20), c.GOLD, 3)


def _duke(s: Sheet) -> None:
    people.doublet(s, c.GREEN, c.GOLD, c.WHITE, 1.9)
    s.limb("M-46 86L80 196", c.RED, 18, 3)
    people.arm(s, (-54, 96), (-140, 150), (-84, 196), c.PINE, c.FAIR)
    s.shape("M70 110H150C140 200 166 260 146 330H66C86 260 60 200 70 110Z", c.CREAM)
    s.line("M86 146h48M86 172h36M90 198h48M92 224h30M94 250h44", 4.5)
    s.shape(oval(108, 294, 17), c.RED, 2.5)
    s.limb("M62 110H156M60 332H152", c.SAND, 16, 3)
    people.arm(s, (54, 92), (110, 60), (122, 100), c.PINE, c.FAIR)
    people.ruff(s)
    for x, y in ((-54, 22), (54, 22), (-56, -6), (56, -6)):
        s.shape(oval(x, y, 17, 15), c.ORANGE, 3)
    people.face(s, c.FAIR)
    s.shape("M0 24C-20 14 -30 36 -44 18C-44 44 -10 40 0 30C10 40 44 44 44 18C30 36 20 14 0 24Z", c.RUST, 2.5)
    for turn, fill in ((14, c.ROSE), (48, c.WHITE)):
        leaf(s, 20, -66, 100, turn, fill)
    s.shape("M-86 -30Q-60 -52 -44 -80Q0 -104 44 -80Q60 -52 86 -30Q0 -42 -86 -30Z", c.NIGHT)
    s.shape(oval(*polar(0, 0, 66, 10), 11), c.GOLD, 2.5)


def at_the_ball(s: Sheet) -> None:
    backdrop(s, c.BLUSH, c.CREAM)
    for x in (140, 430):
        s.shape(arch(x, 470, 150, 330), c.NIGHT, 9, c.GOLD)
        with s.inside(arch(x, 466, 140, 320)):
            stars(s, (x - 66, 150, x + 66, 460), 42)
    tiles(s, 580, c.BUTTER, c.RUST)
    curtain(s, 0, c.PLUM)
    curtain(s, 570, c.PLUM, flip=True, tie=300)
    s.limb(
        "M290 0V150M290 130C250 180 190 170 186 120M290 130C330 180 390 170 394 120M238 104Q290 170 342 104",
        c.GOLD,
        7,
        3,
    )
    for x, y in ((186, 116), (238, 98), (342, 98), (394, 116)):
        with s.at(x, y, 0.8):
            props.candle(s)
    for x, y in ((210, 166), (250, 168), (290, 164), (330, 168), (370, 166)):
        s.shape(f"M{x} {y}l9 16l-9 16l-9 -16Z", c.ICE, 2.5)
    with s.at(386, 318, 0.86, -4):
        s.shape("M40 80C130 120 150 240 170 330Q100 350 40 320Z", c.BLUE)
        people.doublet(s, c.TEAL, c.GOLD, c.WHITE)
        people.arm(s, (-50, 96), (-90, 130), (-106, 54), c.TEAL, c.UMBER)
        people.arm(s, (50, 96), (120, 150), (56, 196), c.TEAL, c.UMBER)
        people.puffs(s, c.GOLD)
        people.prince_head(s)
    with s.at(208, 340, 0.82, 5):
        people.long_hair(s)
        people.ball_gown(s, c.FAIR)
        people.arm(s, (52, 100), (100, 110), (100, 30), c.WHITE, c.FAIR)
        people.arm(s, (-52, 100), (-90, 180), (-140, 200), c.WHITE, c.FAIR)
        people.puffs(s, c.WHITE)
        people.pearls(s)
        people.cinderella_head(s, "blissful")
    for x, y, turn in ((276, 268, -12), (306, 236, 14)):
        with s.at(x, y, 1, turn):
            s.shape(oval(0, 0, 9, 7) + "M6 0V-34q4 10 16 14q-8 0 -13 -4V0Z", INK, 1)
