"""Things that grow, shine or are built."""

from collections.abc import Iterator, Sequence

from art.cinderella import colours as c
from art.kit import INK, Point, Sheet, box, mix, oval, polar, polygon, star

Area = tuple[float, float, float, float]
"""Left, top, right, bottom."""


def backdrop(s: Sheet, *colours: str) -> None:
    s.shape(box(0, 0, s.width, s.height), s.gradient(*colours) if colours[1:] else colours[0], 0)


def scatter(s: Sheet, area: Area, gap: float) -> Iterator[Point]:
    """Points that fill an area evenly but in no pattern, so that no two parts of a card look alike."""
    points: list[Point] = []
    for _ in range(400):
        x, y = s.random.uniform(area[0], area[2]), s.random.uniform(area[1], area[3])
        if all((x - u) ** 2 + (y - v) ** 2 > gap**2 for u, v in points):
            points.append((x, y))
    yield from sorted(points, key=lambda point: point[1])


def sparkle(s: Sheet, x: float, y: float, size: float, fill: str = c.WHITE, pen: float = 0) -> None:
    with s.at(x, y, size / 10):
        s.shape("M0 -10Q1 -1 8 0Q1 1 0 10Q-1 1 -8 0Q-1 -1 0 -10Z", fill, pen)


def stars(s: Sheet, area: Area, gap: float, fills: Sequence[str] = (c.BUTTER, c.WHITE)) -> None:
    for x, y in scatter(s, area, gap):
        size, fill = s.random.uniform(5, 19), s.random.choice(fills)
        if size < 8:
            s.shape(oval(x, y, size * 0.8), fill, 0)
        elif s.random.random() < 0.4:
            sparkle(s, x, y, size * 1.2, fill)
        else:
            s.shape(star(x, y, size, turn=s.random.uniform(0, 72)), fill, 0)


def moon(s: Sheet, x: float, y: float, scale: float) -> None:
    with s.at(x, y, scale, -15):
        s.shape("M10 -60A61 61 0 1 1 -52 30C-20 42 4 34 12 18L-2 10L18 -8C24 -26 22 -44 10 -60Z", c.BUTTER)
        s.line("M28 -10q7 7 14 0M14 28q10 4 18 -4", 3)
        s.shape(oval(42, 10, 8), c.ROSE, 0, opacity=0.6)


def cloud(s: Sheet, x: float, y: float, scale: float, fill: str = c.WHITE, flip: bool = False) -> None:
    with s.at(x, y, scale, flip=flip):
        s.shape("M-70 20a20 20 0 0 1 4 -40a30 30 0 0 1 52 -16a26 26 0 0 1 46 14a22 22 0 1 1 22 42Z", fill, 3)
        s.line("M-14 -36q8 12 2 24M32 -22q-12 0 -16 12", 2.5)


def leaf(s: Sheet, x: float, y: float, length: float, turn: float, fill: str = c.GREEN) -> None:
    with s.at(x, y, length / 40, turn):
        s.shape("M0 0C-16 -10 -13 -28 0 -40C13 -28 16 -10 0 0Z", fill, 2.5)
        s.line("M0 0V-26", 2)


def flower(
    s: Sheet, x: float, y: float, size: float, fill: str = c.WHITE, eye: str = c.GOLD, petals: int = 5
) -> None:
    start = s.random.uniform(0, 360)
    for petal in range(petals):
        with s.at(x, y, size / 10, start + petal * 360 / petals):
            s.shape(oval(0, -5.8, min(4.2, 21 / petals), 4.4), fill, 2.2)
    s.shape(oval(x, y, size * (0.28 if petals < 9 else 0.45)), eye, 2.2)


def rose(s: Sheet, x: float, y: float, size: float, fill: str = c.RED) -> None:
    turn = s.random.uniform(0, 360)
    for side in (0, s.random.uniform(90, 200)):
        leaf(s, *polar(x, y, size * 0.6, turn + side), size * 1.25, turn + side)
    with s.at(x, y, size / 20, turn):
        s.shape("M-12 -15Q0 -27 12 -15Q27 -10 18 6Q17 23 0 19Q-17 23 -18 6Q-27 -10 -12 -15Z", fill, 2.5)
        s.shape(oval(0, 0, 11), mix(fill, c.WHITE, 0.3), 0)
        s.line("M0 1q5 -2 1 -6q-9 -2 -8 7q5 10 14 2q5 -12 -6 -16M-13 -4q-2 14 10 17", 2.2)


def bush(s: Sheet, x: float, y: float, radius: float, fill: str, fruit: str | None = None) -> None:
    rim = [polar(x, y, radius * s.random.uniform(0.85, 1.05), 36 * i) for i in range(10)]
    lobes = "".join(f"A{radius * 0.33} {radius * 0.33} 0 0 1 {u} {v}" for u, v in [*rim[1:], rim[0]])
    s.shape(f"M{rim[0][0]} {rim[0][1]}{lobes}Z", fill, 3)
    reach = radius * 0.62
    for u, v in scatter(s, (x - reach, y - reach, x + reach, y + reach), 30):
        if fruit and s.random.random() < 0.6:
            s.shape(oval(u, v, 8), fruit, 2)
        else:
            s.line(f"M{u - 8} {v}q8 10 16 0", 3, mix(fill, c.WHITE, 0.45))


def fir(s: Sheet, x: float, y: float, scale: float, fill: str = c.PINE) -> None:
    with s.at(x, y, scale):
        s.shape(box(-5, -8, 10, 22), c.BROWN, 2.5)
        s.shape("M0 -110l22 38l-10 -2l22 38l-13 -3l22 39Q0 10 -43 0l22 -39l-13 3l22 -38l-10 2Z", fill, 3)


def meadow(s: Sheet, area: Area, gap: float, fills: Sequence[str]) -> None:
    for x, y in scatter(s, area, gap):
        if s.random.random() < 0.55:
            flower(s, x, y, s.random.uniform(11, 18), s.random.choice(fills))
        else:
            s.shape(f"M{x} {y + 10}l-15 -20l11 7l3 -17l6 16l11 -9l-9 23Z", c.PINE, 0)


def masonry(s: Sheet, area: Area, playthrough: int, fills: Sequence[str], ink: str = INK) -> None:
    """Courses of stones, each of its own length and shade."""
    left, top, right, bottom = area
    with s.inside(box(left, top, right - left, bottom - top)):
        for y in range(int(top), int(bottom), playthrough):
            x = left - s.random.uniform(0, playthrough)
            while x < right:
                length = playthrough * s.random.uniform(1, 2.4)
                s.shape(box(x, y, length, playthrough, 4), s.random.choice(fills), 2.5, ink)
                x += length


def tiles(s: Sheet, top: float, light: str, dark: str) -> None:
    """A chequered floor, running away to the middle of the card."""
    s.shape(box(0, top, 570, 300), light)
    rows = [0, 24, 56, 98, 152, 222]
    for row in range(5):
        for column in range(-7 + row % 2, 7, 2):
            corners = ((column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1))
            s.shape(polygon((270 + i * (52 + rows[j] * 0.3), top + rows[j]) for i, j in corners), dark, 0)


def arch(x: float, y: float, width: float, height: float) -> str:
    """A round-headed opening that stands on (x, y)."""
    r = width / 2
    return f"M{x - r} {y}v{r - height}a{r} {r} 0 0 1 {width} 0v{height - r}Z"


def tower(
    s: Sheet,
    x: float,
    y: float,
    width: float,
    height: float,
    roof: str,
    dome: bool = False,
    glass: str = c.NIGHT,
) -> None:
    s.shape(box(x - width / 2, y - height, width, height), c.CREAM, 3)
    s.shape(box(x + width * 0.26, y - height, width * 0.24 - 1.5, height - 1.5), c.SAND, 0)
    level = y - height + width * 0.9
    while level < y - 10:
        s.shape(arch(x + s.random.uniform(-0.16, 0.1) * width, level, width * 0.28, width * 0.5), glass, 2)
        level += width * s.random.uniform(0.8, 1.2)
    with s.at(x, y - height, width / 60):
        s.line("M0 -80V-128", 3)
        s.shape("M0 -128q14 -6 22 2t24 4q-12 12 -24 8t-22 4Z", s.random.choice((c.RED, c.GOLD)), 2.5)
        if dome:
            s.shape("M-28 0C-62 -44 -8 -56 0 -94C8 -56 62 -44 28 0Z", roof, 3)
            s.line("M-12 -2C-28 -40 -6 -52 0 -84C6 -52 28 -40 12 -2", 3, c.BUTTER)
        else:
            s.shape("M-40 0Q-12 -40 0 -98Q12 -40 40 0Z", roof, 3)
            s.line("M-22 -20q22 8 44 0M-12 -44q12 6 24 0", 3, mix(roof, c.WHITE, 0.6))
        s.shape("M-36 -3h72v14h-10v-5h-10v5h-11v-5h-10v5h-11v-5h-10v5h-10Z", c.WHITE, 2.5)


def curtain(s: Sheet, x: float, fill: str, flip: bool = False, tie: float = 380) -> None:
    with s.at(x, 0, flip=flip):
        s.shape(f"M0 0H150C140 180 90 {tie - 60} 44 {tie}Q84 {tie + 120} 76 680Q40 700 0 684Z", fill)
        folds = f"M110 0Q96 220 32 {tie}Q56 {tie + 150} 50 680M62 0Q60 220 20 {tie}Q28 {tie + 150} 22 680"
        s.line(folds, 6, mix(fill, INK, 0.45))
        s.limb(f"M0 {tie + 8}q30 10 50 -10q14 20 12 44", c.GOLD, 8, 2.5)
        s.shape(f"M62 {tie + 36}q-16 8 -14 44h28q2 -36 -14 -44Z", c.GOLD, 2.5)
