"""Birds and mice. Each is drawn about the origin, facing right."""

from art.cinderella import colours as c
from art.kit import INK, Sheet, mix, oval


def eye(s: Sheet, x: float, y: float, size: float) -> None:
    s.shape(oval(x, y, size * 0.8, size), INK, 0)
    s.shape(oval(x + size * 0.25, y - size * 0.35, size * 0.3), c.WHITE, 0)


def bird(s: Sheet, fill: str, breast: str, flying: bool = True) -> None:
    dark = mix(fill, c.NIGHT, 0.35)
    wing = (
        "M10 0C30 -60 -10 -120 -70 -140q-4 22 8 34q-22 -8 -34 -4q2 22 24 34q-20 0 -28 6q10 22 36 26"
        "q-12 4 -16 12C-50 0 -20 18 10 0Z"
    )
    if flying:
        with s.at(14, -14, 0.8, 38):
            s.shape(wing, dark)
    else:
        s.line("M0 52l-4 26l-10 4m10 -4l10 4M22 50l2 28l-10 4m10 -4l10 4")
    s.shape("M-50 5L-135 -15L-112 12L-138 38L-45 30Z", dark)
    s.shape("M80 -42l28 9l-26 13Z", c.GOLD, 3)
    body = "M-70 10C-40 -20 0 -20 15 -45C35 -78 85 -62 84 -25C90 25 50 60 0 55C-30 52 -55 35 -70 10Z"
    s.shape(body, fill)
    with s.inside(body):
        s.shape("M90 -22C40 -24 50 24 -60 34V70H100Z", c.WHITE, 2.5)
        s.shape(oval(72, 2, 30, 26), breast, 0)
    s.line(body)
    s.shape(oval(60, -38, 11), c.WHITE, 0)
    eye(s, 61, -38, 8)
    if flying:
        s.shape(wing, fill)
        s.line("M-56 -100q34 22 44 56M-64 -72q26 12 40 38M-58 -42q16 6 28 22", 4, c.ICE)
    else:
        s.shape("M28 -8C10 -30 -40 -12 -84 22C-30 42 36 36 28 -8Z", dark)
        s.line("M-52 16q36 2 56 -14M-26 25q26 -2 40 -14", 4, c.ICE)


def mouse(s: Sheet, fur: str, girth: float = 1) -> None:
    belly = 50 * girth
    s.limb(f"M{10 - belly} 60C-120 90 -130 20 -104 0S-96 -50 -120 -52", c.BLUSH, 7, 3)
    s.limb("M20 -20Q52 -6 68 -12", fur, 15)
    s.shape(oval(70, -13, 10), c.BLUSH, 3)
    for x in (-16, 34):
        s.shape(oval(x, 88, 26, 10), c.BLUSH, 3)
    s.shape(f"M-20 -50C{-belly} -20 {-belly * 1.7} 84 0 84C{belly * 1.7} 84 {belly} -20 26 -50Z", fur)
    s.shape(oval(12, 32, belly * 0.6, 42), mix(fur, c.WHITE, 0.7), 0)
    s.limb("M-18 -14Q-22 20 4 18", fur, 15)
    s.shape(oval(10, 17, 10), c.BLUSH, 3)
    s.shape(oval(26, -126, 27, 31), fur)
    s.shape(oval(27, -124, 16, 20), c.ROSE, 0)
    s.shape("M-38 -72C-40 -118 20 -124 44 -96Q60 -80 84 -72C70 -36 -34 -18 -38 -72Z", fur)
    s.shape(oval(-34, -114, 33, 35), fur)
    s.shape(oval(-32, -112, 21, 23), c.ROSE, 0)
    s.shape(oval(84, -73, 9), c.WINE, 2.5)
    s.shape(oval(4, -62, 11, 8), c.ROSE, 0, opacity=0.6)
    eye(s, 26, -84, 10)
    s.line("M24 -58q14 10 30 2", 3)
    s.line("M64 -66l34 22M60 -64l20 34M68 -82l26 -24", 2)
