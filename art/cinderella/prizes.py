"""The two prizes."""

from art.cinderella import colours as c
from art.cinderella import people, props
from art.cinderella.creatures import bird
from art.cinderella.scenery import arch, backdrop, bush, cloud, flower, masonry, rose, tower
from art.kit import INK, Sheet, box, oval, star


def cinderella(s: Sheet) -> None:
    backdrop(s, c.CREAM)
    masonry(s, (330, 220, 570, 660), 36, (c.RUST, c.TAN, c.SAND))
    s.shape(arch(486, 660, 190, 320), c.SOOT)
    s.shape(
        "M420 650C390 590 440 590 436 540Q466 570 476 520Q500 570 520 546C560 600 550 630 540 650Z",
        c.ORANGE,
        3,
    )
    s.shape("M452 650Q440 610 470 596Q486 616 500 590Q524 620 510 650Z", c.BUTTER, 0)
    s.line("M488 340V430M446 470Q488 390 530 470", 4, c.STONE)
    s.shape("M440 466H536C556 540 420 540 440 466Z", c.SLATE, 3, c.STONE)
    s.shape(box(316, 204, 260, 22), c.BROWN)
    flower(s, 420, 156, 46, c.WHITE, c.BLUE, 10)
    with s.at(504, 204, 1.1):
        props.jug(s, c.TEAL, c.BUTTER)
    s.shape(box(0, 22, 570, 26), c.BROWN)
    s.shape(box(40, 170, 120, 170), c.SKY, 10, c.BROWN)
    with s.inside(box(45, 175, 110, 160)):
        s.shape("M40 310Q100 270 160 300V340H40Z", c.GREEN, 2.5)
        tower(s, 76, 310, 30, 60, c.RED)
    s.line("M110 170V340M40 240H160", 5, c.BROWN)
    s.shape(box(26, 340, 148, 14), c.TAN, 3)
    masonry(s, (0, 650, 570, 780), 40, (c.STONE, c.SLATE, c.WHITE))
    with s.at(276, 196, 1.1):
        people.long_hair(s)
        s.shape(people.SKIRT, c.BLUE)
        s.line("M-70 240Q-130 340 -136 470M70 240Q130 340 136 470", 4, c.NIGHT)
        s.shape("M-30 190Q-90 280 -92 404Q0 440 92 404Q90 280 30 190Z", c.WHITE)
        for x, y, turn, fill in (
            (-134, 416, 14, c.GOLD),
            (128, 380, -12, c.RED),
            (34, 350, 8, c.LIME),
            (30, 456, -6, c.BLUSH),
            (-44, 300, -14, c.ROSE),
        ):
            with s.at(x, y, 1, turn):
                s.shape(box(-21, -20, 42, 40), fill, 2.5)
                s.line("M-27 -8h12M-27 8h12M15 -8h12M15 8h12M0 -26v12M0 14v12", 2.5)
        people.bodice(s, c.WINE, c.CREAM, c.FAIR)
        s.limb("M-84 40L-168 390", c.TAN, 10)
        s.shape(
            "M-178 372l30 8C-140 420 -140 460 -150 496l-14 -22l-12 20l-10 -26l-16 14l-4 -24l-20 10"
            "C-216 420 -200 396 -178 372Z",
            c.GOLD,
        )
        s.line("M-184 384l38 10M-180 400l-24 52M-166 404l-10 56", 3.5)
        people.arm(s, (-52, 100), (-70, 190), (-108, 146), c.FAIR, c.FAIR)
        people.arm(s, (52, 100), (90, 190), (130, 134), c.FAIR, c.FAIR)
        people.puffs(s, c.WHITE)
        people.cinderella_head(s, garland=False)
        flower(s, -42, -38, 20)
        with s.at(140, 88, 0.42, flip=True):
            bird(s, c.BLUE, c.ORANGE, flying=False)


def prince(s: Sheet) -> None:
    backdrop(s, c.ROSE, c.BUTTER, c.WHITE)
    cloud(s, 480, 128, 0.7, c.BLUSH)
    cloud(s, 90, 200, 0.7, flip=True)
    s.shape("M0 420Q100 350 260 430T570 400V700H0Z", c.GREEN)
    tower(s, 456, 480, 44, 150, c.PLUM)
    tower(s, 512, 480, 54, 200, c.BLUE, dome=True)
    s.limb("M76 470V340", c.BROWN, 10)
    bush(s, 76, 320, 54, c.PINE, c.ORANGE)
    for x in range(40, 570, 54):
        s.shape(f"M{x - 10} 490c10 30 -22 60 -4 100h28c18 -40 -14 -70 -4 -100Z", c.WHITE, 3)
    s.shape(box(0, 470, 570, 24), c.CREAM)
    masonry(s, (0, 590, 570, 780), 46, (c.SAND, c.CREAM, c.TAN))
    with s.at(280, 206, 1.1):
        s.shape("M-50 76C-120 160 -150 300 -170 410Q0 450 160 400C140 300 120 160 50 76Z", c.RED)
        s.line("M-160 398Q0 436 150 388", 9, c.GOLD)
        s.line("M-80 200Q-110 300 -116 390M80 220Q104 300 108 384", 5, c.WINE)
        s.limb("M54 216L136 380", c.STONE, 10, 3)
        people.doublet(s, c.TEAL, c.GOLD, c.WHITE)
        people.arm(s, (52, 96), (130, 150), (56, 198), c.TEAL, c.UMBER)
        people.arm(s, (-52, 96), (-80, 190), (-132, 150), c.TEAL, c.UMBER)
        people.puffs(s, c.GOLD)
        people.prince_head(s)
        with s.at(-136, 108, 0.42, flip=True):
            props.slipper(s)
    s.shape("M448 630H540V690Q536 730 494 750Q452 730 448 690Z", c.BLUE)
    s.shape(star(494, 682, 34), c.GOLD, 2.5)
    s.shape(oval(494, 682, 6), INK, 0)
    for x, y, size in ((56, 640, 26), (108, 706, 30), (48, 730, 22)):
        rose(s, x, y, size, c.WINE if size < 24 else c.RED)
