"""What is drawn over the live picture: corners, seats, the pool and cards."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from kivy.clock import Clock
from kivy.graphics import Color, InstructionGroup, Line, Mesh, SmoothLine
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.camera.live import Handle, LivePicture, Pin, within_picture
from companion.ui.kit import load_layout
from companion.vision_process import Preview
from vision.facts import BACK, Point, Quad
from vision.layout import WHOLE, is_table
from vision.view import TableCard

CORNER_NAMES = ("Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner")
LEAST_POOL = 0.06
"""Table units. Anything narrower is a slip of the finger, and would hardly hold a counter."""
LABEL = theme.faded(theme.NIGHT, 0.85)
BRIGHT_GREEN = (0.55, 1.0, 0.6, 1.0)

Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top in the window."""


class CornerHandle(Handle):
    pass


class SeatHandle(Handle):
    seat = NumericProperty(0)
    player = StringProperty()
    level = NumericProperty(0)
    along_edge = BooleanProperty(False)


class PictureLabel(Pin):
    text = StringProperty()
    fill = ColorProperty(LABEL)


class MarkedPicture(LivePicture):
    """Calls `draw` whenever the picture's place changes, and on `redraw()`."""

    def __init__(self, **properties: object) -> None:
        self.redraw = Clock.create_trigger(self._draw_afresh, -1)
        super().__init__(**properties)
        self._marks = InstructionGroup()
        self.canvas.add(self._marks)
        self.fbind("area", self.redraw)
        self.fbind("texture", self.redraw)
        self.redraw()

    def draw(self) -> None:
        raise NotImplementedError

    def outline(self, quad: Quad, colour: theme.Colour, width: float) -> None:
        points = [value for place in quad for value in self.spot(place)]
        # A dark edge keeps the line clear on any cloth.
        for instruction in (
            Color(rgba=theme.faded(theme.NIGHT, 0.3 * colour[3])),
            Line(points=points, close=True, width=dp(width + 1)),
            Color(rgba=colour),
            SmoothLine(points=points, close=True, width=dp(width)),
        ):
            self._marks.add(instruction)

    def shade(self, places: Sequence[Point], colour: theme.Colour) -> None:
        vertices = [value for place in places for value in (*self.spot(place), 0, 0)]
        self._marks.add(Color(rgba=colour))
        self._marks.add(Mesh(vertices=vertices, indices=list(range(len(places))), mode="triangle_fan"))

    def _draw_afresh(self, *_: object) -> None:
        self._marks.clear()
        self.draw()


class CornersPicture(MarkedPicture):
    """The whole picture, with the table's corners to drag. Until one is, they are where vision has them."""

    corners = ObjectProperty(WHOLE)
    touched = False

    def __init__(self, **properties: object) -> None:
        super().__init__(inset=22, **properties)
        self._handles = [
            CornerHandle(name=name, dragged=partial(self._drag, index))
            for index, name in enumerate(CORNER_NAMES)
        ]
        for handle in self._handles:
            self.add_widget(handle)
        self.fbind("corners", self.redraw)

    def on_preview(self, _picture: object, preview: Preview | None) -> None:
        if preview and not self.touched:
            self._offer([within_picture(corner) for corner in preview.corners])

    def take_whole_picture(self) -> None:
        self.corners, self.touched = WHOLE, True

    def draw(self) -> None:
        for index, handle in enumerate(self._handles):
            handle.place, after = self.corners[index], (index + 1) % 4
            off_table = WHOLE[index], WHOLE[after], self.corners[after], self.corners[index]
            self.shade(off_table, theme.faded(theme.NIGHT, 0.45))
        self.outline(self.corners, theme.GLOW, 1.5)

    def _drag(self, index: int, place: Point) -> None:
        self.touched = True
        self._offer([place if each == index else corner for each, corner in enumerate(self.corners)])

    def _offer(self, places: list[Point]) -> None:
        if is_table(corners := (places[0], places[1], places[2], places[3])):
            self.corners = corners


class TablePicture(MarkedPicture):
    """The flat table with what is known of it. With `marking_pool`, a finger draws the pool."""

    cards = ObjectProperty(())
    pool = ObjectProperty(None, allownone=True)
    marking_pool = BooleanProperty(False)
    title: Callable[[str], str] = ObjectProperty(str)

    def __init__(self, **properties: object) -> None:
        super().__init__(flat=True, inset=22, **properties)
        self.seats: list[SeatHandle] = []
        self._labels: list[PictureLabel] = []
        self._pointed_at: Point | None = None
        self._pool_handles = [
            CornerHandle(name=f"Pool corner {index + 1}", dragged=partial(self._stretch_pool, index))
            for index in range(2)
        ]
        for name in ("cards", "pool", "marking_pool"):
            self.fbind(name, self.redraw)

    def show_seats(self, places: Sequence[Point], names: Sequence[str] = ()) -> None:
        for handle in self.seats:
            self.remove_widget(handle)
        self.seats = [
            SeatHandle(seat=seat, name=f"Seat {seat + 1}", place=place, player=names[seat] if names else "")
            for seat, place in enumerate(places)
        ]
        for handle in self.seats:
            self.add_widget(handle)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if super().on_touch_down(touch):
            return True
        if not self.collide_point(*touch.pos):
            return False
        self._pointed_at = self.fraction(*touch.pos)
        touch.grab(self)
        self.redraw()
        return True

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self and self.marking_pool and self._pointed_at:
            self._span_pool(self._pointed_at, self.fraction(*touch.pos))

    def draw(self) -> None:
        for label in self._labels:
            self.remove_widget(label)
        self._labels = []
        if not self.texture:
            return
        if self.pool:
            self.shade(self.pool, theme.faded(theme.GOLD, 0.18))
            self.outline(self.pool, theme.GOLD, 1.3)
        for card in self.cards:
            faint = theme.faded(theme.CREAM, 0.5)
            self.outline(
                card.corners, faint if card.face == BACK else BRIGHT_GREEN if card.sure else theme.GOLD, 1
            )
        self._name_cards()
        if self.pool:
            self._label("Pool", ((self.pool[0][0] + self.pool[2][0]) / 2, self.pool[0][1]))
        for handle, corner in zip(self._pool_handles, (0, 2), strict=True):
            if wanted := bool(self.pool and self.marking_pool):
                handle.place = self.pool[corner]
            if wanted != bool(handle.parent):
                (self.add_widget if wanted else self.remove_widget)(handle)

    def _name_cards(self) -> None:
        """Name the card last tapped, the unsure ones, and then as many as have room beside them."""
        unnamed = sorted((card for card in self.cards if card.face != BACK), key=lambda c: (c.sure, -c.id))
        tapped = None
        if unnamed and (place := self._pointed_at) and not self.marking_pool:
            tapped = min(unnamed, key=lambda card: math.dist(card.centre, place))
            unnamed.sort(key=lambda card: card is not tapped)
            self.outline(tapped.corners, theme.BERRY, 2)
        while unnamed:
            first = unnamed[0]
            alike = [card for card in unnamed if _in_one_fan(first, card)]
            unnamed = [card for card in unnamed if card not in alike]
            words = self.title(first.face) + "?" * (not first.sure) + f" ×{len(alike)}" * (len(alike) > 1)
            middle = sum(card.centre[0] for card in alike) / len(alike)
            heights, gap = [y for card in alike for _, y in card.corners], dp(8) / self.area[3]
            # Towards the middle of the table first, where it is clear of the seats' names.
            rows = sorted((max(heights) + gap, min(heights) - gap), key=lambda y: abs(y - 0.55))
            urgent = first is tapped or not first.sure
            others = [] if urgent else self._seat_boxes() + self._card_boxes(leaving_out=alike)
            for y in rows:
                if self._label(words, (middle, y), others, theme.BERRY if urgent else LABEL):
                    break

    def _seat_boxes(self) -> list[Bounds]:
        return [_bounds(part) for seat in self.seats for part in seat.children if part.opacity]

    def _card_boxes(self, leaving_out: Sequence[TableCard]) -> list[Bounds]:
        outlines = (
            zip(*map(self.spot, card.corners), strict=True) for card in self.cards if card not in leaving_out
        )
        return [(min(xs), min(ys), max(xs), max(ys)) for xs, ys in outlines]

    def _label(
        self, words: str, place: Point, clear_of: Sequence[Bounds] = (), fill: theme.Colour = LABEL
    ) -> bool:
        """Show it, unless it would cover another label or one of those boxes."""
        width, height = dp(min(18 + 7 * len(words), 240)), dp(20)
        room = width / 2 / self.area[2]
        place = min(max(place[0], room), 1 - room), place[1]
        x, y = self.spot(place)
        for left, bottom, right, top in (*map(_bounds, self._labels), *clear_of):
            if left - width / 2 < x < right + width / 2 and bottom - height / 2 < y < top + height / 2:
                return False
        self._labels.append(PictureLabel(text=words, place=place, size=(width, height), fill=fill))
        self.add_widget(self._labels[-1])
        return True

    def _stretch_pool(self, index: int, place: Point) -> None:
        first, last = (place, self.pool[2]) if index == 0 else (self.pool[0], place)
        if first[0] < last[0] and first[1] < last[1]:
            self._span_pool(first, last)

    def _span_pool(self, one: Point, other: Point) -> None:
        (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
        if min(right - left, bottom - top) >= LEAST_POOL:
            self.pool = (left, top), (right, top), (right, bottom), (left, bottom)


def _bounds(widget: Widget) -> Bounds:
    return widget.x, widget.y, widget.right, widget.top


def _in_one_fan(one: TableCard, other: TableCard) -> bool:
    near = math.dist(one.centre, other.centre) <= 1.5 * math.dist(one.corners[0], one.corners[2])
    return near and (one.face, one.sure) == (other.face, other.sure)


load_layout(__file__)
