"""A sheet to draw on in ink and flat colour. Outlines are SVG path data, and resvg renders them."""

import io
import math
import random
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from xml.sax.saxutils import escape

import resvg_py
from PIL import Image, ImageColor

from assets import ASSETS

INK = "#2b1d1a"
NONE = "none"
PEN = 3.5  # px; a third of a millimetre on a card
Point = tuple[float, float]


def oval(x: float, y: float, rx: float, ry: float | None = None) -> str:
    ry = rx if ry is None else ry
    return f"M{x - rx} {y}a{rx} {ry} 0 1 0 {2 * rx} 0a{rx} {ry} 0 1 0 {-2 * rx} 0Z"


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    across, down, r = width - 2 * radius, height - 2 * radius, radius
    arc = f"a{r} {r} 0 0 1"
    return (
        f"M{x + r} {y}h{across}{arc} {r} {r}v{down}{arc} {-r} {r}"
        f"h{-across}{arc} {-r} {-r}v{-down}{arc} {r} {-r}Z"
    )


def polygon(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z"


def polar(x: float, y: float, radius: float, degrees: float) -> Point:
    """The point at a bearing from (x, y), clockwise from straight up."""
    return x + radius * math.sin(math.radians(degrees)), y - radius * math.cos(math.radians(degrees))


def star(x: float, y: float, radius: float, points: int = 5, waist: float = 0.45, turn: float = 0) -> str:
    return polygon(
        polar(x, y, radius * (waist if i % 2 else 1), turn + i * 180 / points) for i in range(2 * points)
    )


def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved `share` of the way to `other`."""
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


class Sheet:
    """Later marks cover earlier ones. `pen` is in pixels of the finished sheet, however a mark is placed."""

    def __init__(self, width: int, height: int, seed: str = "") -> None:
        self.width, self.height = width, height
        self.random = random.Random(seed)
        self._marks: list[str] = []
        self._scale = 1.0

    def shape(self, path: str, fill: str, pen: float = PEN, ink: str = INK, opacity: float = 1) -> None:
        """Fill a path and outline it; `pen=0` leaves the outline off."""
        self._marks.append(
            f'<path d="{path}" fill="{fill}" stroke="{ink}" stroke-width="{pen / self._scale:.2f}" '
            f'opacity="{opacity}"/>'
        )

    def line(self, path: str, pen: float = PEN, ink: str = INK, opacity: float = 1) -> None:
        self.shape(path, NONE, pen, ink, opacity)

    def limb(self, path: str, fill: str, width: float, pen: float = PEN) -> None:
        """An outlined tube along a path: an arm, a tail, a branch. Its `width` grows with the placing."""
        self.line(path, width * self._scale + 2 * pen)
        self.line(path, width * self._scale, fill)

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        fill: str = INK,
        style: str = "bold",
        anchor: str = "middle",
    ) -> None:
        """Write on the baseline `y`, in `bold`, `italic` or `regular`."""
        font = {"bold": 'font-weight="bold"', "italic": 'font-style="italic"', "regular": ""}[style]
        self._marks.append(
            f'<text x="{x}" y="{y}" font-family="Gentium Book Plus" font-size="{size}" {font} '
            f'fill="{fill}" text-anchor="{anchor}">{escape(words)}</text>'
        )

    def gradient(self, *colours: str, radial: bool = False) -> str:
        """A fill that runs from the top of a shape to its bottom, or from its middle outwards."""
        name = f"g{len(self._marks)}"
        stops = "".join(
            f'<stop offset="{i / (len(colours) - 1)}" stop-color="{colour}"/>'
            for i, colour in enumerate(colours)
        )
        tag, direction = ("radialGradient", "") if radial else ("linearGradient", 'x2="0" y2="1"')
        self._marks.append(f'<{tag} id="{name}" {direction}>{stops}</{tag}>')
        return f"url(#{name})"

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0, flip: bool = False) -> Iterator[None]:
        """Draw with the origin at (x, y): scaled, turned clockwise in degrees, mirrored left to right."""
        outer = self._scale
        self._scale *= scale
        across = -scale if flip else scale
        with self._group(f'transform="translate({x} {y}) rotate({turn}) scale({across} {scale})"'):
            yield
        self._scale = outer

    def inside(self, path: str) -> AbstractContextManager[None]:
        """Draw only within a path."""
        name = f"c{len(self._marks)}"
        self._marks.append(f'<clipPath id="{name}"><path d="{path}"/></clipPath>')
        return self._group(f'clip-path="url(#{name})"')

    @contextmanager
    def _group(self, attributes: str) -> Iterator[None]:
        self._marks.append(f"<g {attributes}>")
        yield
        self._marks.append("</g>")

    def picture(self) -> Image.Image:
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'stroke-linejoin="round" stroke-linecap="round">{"".join(self._marks)}</svg>'
        )
        png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_dirs=[str(ASSETS / "fonts")])
        return Image.open(io.BytesIO(bytes(png))).convert("RGBA")

    def save(self, path: Path, transparent: bool = False) -> None:
        """Write a PNG. An opaque one gets a palette, which suits flat colour at a third of the size."""
        picture = self.picture()
        if not transparent:
            picture = picture.convert("RGB").quantize(256, kmeans=1)
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path, optimize=True)
