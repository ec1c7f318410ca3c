"""Many things in little room."""

import math
from collections.abc import Callable, Sequence

from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.layout import Layout
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.kit.controls import IconButton
from companion.ui.kit.text import Text

SWIPE = 70
"""dp. A finger that taps slides less than this."""


def fill(parent: Widget, children: Sequence[Widget]) -> None:
    parent.clear_widgets()
    for child in children:
        parent.add_widget(child)


class FittedGrid(Layout):
    """Centres its children in whichever rows let them be largest at `aspect` (width over height)."""

    aspect = NumericProperty(1)
    gap = NumericProperty(6)
    tallest = NumericProperty(1000)
    """dp."""
    from_top = BooleanProperty(False)

    def __init__(self, **properties: object) -> None:
        super().__init__(**properties)
        for name in ("children", "pos", "size", "aspect", "gap", "tallest"):
            self.fbind(name, self._trigger_layout)

    def do_layout(self, *_: object) -> None:
        children, gap = self.children[::-1], dp(self.gap)
        if not children:
            return

        def height_in(rows: int) -> float:
            columns = math.ceil(len(children) / rows)
            across = ((self.width + gap) / columns - gap) / self.aspect
            return float(max(min(across, (self.height + gap) / rows - gap, dp(self.tallest)), 1))

        rows = max(range(1, len(children) + 1), key=height_in)
        columns, height = math.ceil(len(children) / rows), height_in(rows)
        width = height * self.aspect
        top = self.top if self.from_top else self.center_y + (rows * (height + gap) - gap) / 2
        for index, child in enumerate(children):
            row, column = divmod(index, columns)
            in_row = min(columns, len(children) - row * columns)
            left = self.center_x - (in_row * (width + gap) - gap) / 2
            child.size = int(width), int(height)
            child.pos = int(left + column * (width + gap)), int(top - height - row * (height + gap))


class PagedList(BoxLayout):
    """A long list, a page at a time. Only the page in view is built. A swipe turns it too."""

    rows = NumericProperty(5)
    columns = NumericProperty(1)

    def __init__(self, **properties: object) -> None:
        super().__init__(spacing=dp(8), **properties)
        self.page = 0
        self._count = 0
        self._make: Callable[[range], Sequence[Widget]] = lambda _: ()

    def show(self, count: int, make: Callable[[range], Sequence[Widget]], at: int | None = None) -> None:
        """`make` builds the items with the given numbers. It turns to item `at`, or stays on its page."""
        self._count, self._make = count, make
        self._turn_to(self.page if at is None else at // (self.rows * self.columns))

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self.collide_point(*touch.pos):
            touch.ud["began_on"] = self
        return bool(super().on_touch_down(touch))

    def on_touch_up(self, touch: MotionEvent) -> bool:
        across, up = touch.x - touch.ox, touch.y - touch.oy
        if (
            touch.ud.get("began_on") is not self
            or touch.grab_current
            or max(abs(across), abs(up)) < dp(SWIPE)
        ):
            return bool(super().on_touch_up(touch))
        # The row that it began on is replaced, and so never hears of a tap.
        self._turn_to(self.page + (1 if (-across if abs(across) > abs(up) else up) > 0 else -1))
        return True

    def _turn_to(self, page: int) -> None:
        each = self.rows * self.columns
        pages = max(math.ceil(self._count / each), 1)
        self.page = page = min(max(page, 0), pages - 1)
        items = list(self._make(range(page * each, min((page + 1) * each, self._count))))
        grid = GridLayout(cols=self.columns, spacing=dp(6))
        fill(grid, items + [Widget() for _ in range(each - len(items))])
        fill(self, [grid, self._turner(pages)] if pages > 1 else [grid])

    def _turner(self, pages: int) -> Widget:
        def turn(name: str, by: int, **look: str) -> Widget:
            ended = self.page == (0 if by < 0 else pages - 1)
            return IconButton(name=name, disabled=ended, act=lambda: self._turn_to(self.page + by), **look)

        place = Text(text=f"{self.page + 1} of {pages}", points=16, color=theme.SOFT_INK, size_hint_y=0.7)
        parts = [turn("Previous page", -1, icon="back"), place, turn("Next page", 1, icon="next")]
        if pages > 10:
            # A tenth at a time reaches any page of a long history in a few taps.
            leap = max(pages // 10, 5)
            parts = [turn("Leap back", -leap, text="«"), *parts, turn("Leap on", leap, text="»")]
        turner = BoxLayout(orientation="vertical", size_hint_x=None, width=dp(52), spacing=dp(6))
        fill(turner, parts)
        return turner
