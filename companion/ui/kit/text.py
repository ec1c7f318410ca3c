"""Words that fit their box."""

from functools import lru_cache
from typing import Any

from kivy.clock import Clock
from kivy.core.text import Label as Lettering
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, OptionProperty, StringProperty
from kivy.uix.widget import Widget

from companion.ui import theme

SMALLEST = 13
"""dp. Words shrink to this to fit, and are then cut short."""
LEADING = 0.8
"""Gentium leaves room for stacked accents, which makes ordinary lines look far apart."""
MOST_LETTERS = 1200
"""No box shows more, and laying out more would hold up the screen."""


class Text(Widget):
    """Wraps, then shrinks, then ends in an ellipsis. It knows no markup, so names are always just text."""

    text = StringProperty()
    points = NumericProperty(20)
    """The size that it would like, in dp."""
    font = StringProperty(theme.REGULAR)
    color = ColorProperty(theme.INK)
    halign = OptionProperty("center", options=("left", "center", "right"))
    valign = OptionProperty("middle", options=("top", "middle", "bottom"))
    one_line = BooleanProperty(False)
    cut_short = BooleanProperty(False)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        with self.canvas:
            self._tint = Color(rgba=self.color)
            self._shape = Rectangle(size=(0, 0))
        self._lettering: Any = None
        letter = Clock.create_trigger(self._letter, -1)
        for name in ("text", "points", "font", "size", "halign", "one_line"):
            self.fbind(name, letter)
        self.fbind("pos", self._place)
        self.fbind("color", lambda *_: setattr(self._tint, "rgba", self.color))
        letter()

    def _letter(self, *_: object) -> None:
        if not self.text.strip() or min(self.size) < 2:
            self._shape.size, self._lettering, self.cut_short = (0, 0), None, False
            return
        text, box = self.text[:MOST_LETTERS], (int(self.width), int(self.height))
        sizes = round(dp(self.points)), round(dp(min(self.points, SMALLEST)))
        shown, size = _fit(text, self.font, *sizes, *box, self.one_line)
        self.cut_short = shown != self.text
        self._lettering = _lettered(shown, self.font, size, None if self.one_line else box[0], self.halign)
        self._shape.texture = self._lettering.texture
        self._shape.size = self._lettering.texture.size
        self._place()

    def _place(self, *_: object) -> None:
        if self._lettering is None:
            return
        width, height = self._shape.size
        room = _headroom(self._lettering.options["font_size"])
        x = {"left": self.x, "center": self.center_x - width / 2, "right": self.right - width}[self.halign]
        y = {"top": self.top - height + room, "middle": self.center_y - height / 2, "bottom": self.y - room}
        self._shape.pos = round(x), round(y[self.valign])


def _headroom(size: int) -> int:
    """The blank pixels above the first line, and so below the last."""
    return round(size * 0.16)


def _lettering(text: str, font: str, size: int, width: int | None, halign: str = "left") -> Any:
    # Tight leading would crop the last line's tails without this padding.
    padding = [0, 0, 0, 2 * _headroom(size)]
    lettering = Lettering(
        text=text,
        font_name=font,
        font_size=size,
        text_size=(width, None),
        halign=halign,
        line_height=LEADING,
        padding=padding,
    )
    lettering.resolve_font_name()
    return lettering


@lru_cache(maxsize=160)
def _lettered(text: str, font: str, size: int, width: int | None, halign: str) -> Any:
    lettering = _lettering(text, font, size, width, halign)
    lettering.refresh()
    return lettering


@lru_cache(maxsize=1000)
def _fit(
    text: str, font: str, largest: int, smallest: int, width: int, height: int, one_line: bool
) -> tuple[str, int]:
    def fits(words: str, size: int, whole_words: bool = True) -> bool:
        lettering = _lettering(words, font, size, None if one_line else width)
        if whole_words and max(lettering.get_extents(word)[0] for word in words.split()) > width:
            return False
        needs_width, needs_height = lettering.render()
        return bool(needs_width <= width and needs_height - 2 * _headroom(size) <= max(height, size * 1.25))

    size = min(largest, max(smallest, int(height / 1.1)))
    while not fits(text, size):
        if size <= smallest:
            break
        size = max(smallest, int(size * 0.92))
    else:
        return text, size
    if fits(text, size, whole_words=False):
        return text, size
    kept, too_many = 0, len(text)
    while too_many - kept > 1:
        middle = (kept + too_many) // 2
        if fits(f"{text[:middle].rstrip()}…", size, whole_words=False):
            kept = middle
        else:
            too_many = middle
    return f"{text[:kept].rstrip()}…", size
