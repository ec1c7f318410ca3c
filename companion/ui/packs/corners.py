"""Moving a card's four corners by hand."""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from kivy.clock import Clock
from kivy.graphics import Color, Rectangle, SmoothEllipse, SmoothLine
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import BooleanProperty
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.host import Host
from companion.ui.kit import Page, load_layout
from companion.ui.packs.seen import texture_of
from vision.facts import Picture, Quad
from vision.outlines.quads import area, as_quad, sides, straighten

REACH = 44
"""dp from a corner within which a finger takes hold of it. Further in, it takes the whole outline."""

SMALLEST_AREA = 200
"""Square pixels. An outline cannot be dragged down to nothing."""


class CardCornersPicture(Widget):
    """Close up, corners are dragged. On the whole table, a tap says where the card lies."""

    whole_table = BooleanProperty(False)

    def __init__(
        self, table: Picture, corners: Quad, moved: Callable[[], object], **properties: object
    ) -> None:
        super().__init__(**properties)
        self.table, self.corners, self._moved = table, np.array(corners, np.float32), moved
        self._origin, self._scale = np.zeros(2), 1.0
        self._held: list[int] = []
        self._last = np.zeros(2)
        frame = Clock.create_trigger(self._frame, -1)
        for name in ("pos", "size", "whole_table"):
            self.fbind(name, frame)

    def on_screen(self, point: Any) -> tuple[float, float]:
        x, y = (np.asarray(point) - self._origin) * self._scale
        return float(self.x + x), float(self.top - y)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        self._last = self._in_picture(touch)
        if self.whole_table:
            self._move(list(range(4)), self._last - self.corners.mean(axis=0))
            self.whole_table = False
            self._moved()
            return True
        apart = np.linalg.norm(self.corners - self._last, axis=1) * self._scale
        self._held = [int(apart.argmin())] if apart.min() < dp(REACH) else list(range(4))
        touch.grab(self)
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        # By the finger's movement, not to its place, so that the finger need not hide the corner.
        now = self._in_picture(touch)
        self._move(self._held, now - self._last)
        self._last = now
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        if not all(self.collide_point(*self.on_screen(corner)) for corner in self.corners):
            self._frame()
        self._moved()
        return True

    def _in_picture(self, touch: MotionEvent) -> Any:
        return np.array([touch.x - self.x, self.top - touch.y]) / self._scale + self._origin

    def _move(self, held: list[int], by: Any) -> None:
        corners = self.corners.copy()
        last = np.array(self.table.shape[1::-1]) - 1
        corners[held] += np.clip(by, -corners[held].min(axis=0), last - corners[held].max(axis=0))
        mirrored = cv2.contourArea(corners, oriented=True) < 0
        if cv2.isContourConvex(corners) and area(corners) > SMALLEST_AREA and not mirrored:
            self.corners = corners
        self._outline()

    def _frame(self, *_: object) -> None:
        size = np.maximum(self.size, 2)
        whole = np.array(self.table.shape[1::-1])
        wanted = whole if self.whole_table else np.full(2, 1.5 * max(sides(self.corners)))
        self._scale = float(min(size / wanted))
        self._origin = (whole / 2 if self.whole_table else self.corners.mean(axis=0)) - size / 2 / self._scale
        warp = np.column_stack([np.eye(2) * self._scale, -self._origin * self._scale])
        view = cv2.warpAffine(self.table, warp, size.astype(int).tolist(), borderValue=(63, 32, 34))
        self.canvas.clear()
        with self.canvas:
            Color(rgba=theme.WHITE)
            Rectangle(texture=texture_of(np.asarray(view, np.uint8), max(size)), pos=self.pos, size=self.size)
        self._outline()

    def _outline(self) -> None:
        self.canvas.after.clear()
        points = [self.on_screen(corner) for corner in self.corners]
        radius = dp(4 if self.whole_table else 18)
        with self.canvas.after:
            for colour, width in ((theme.NIGHT, 2.2), (theme.GLOW, 1.1)):
                Color(rgba=colour)
                SmoothLine(points=[each for point in points for each in point], close=True, width=dp(width))
                for x, y in points:
                    SmoothLine(circle=(x, y, radius), width=dp(width))
            Color(rgba=theme.faded(theme.GOLD, 0.3))
            for x, y in points:
                SmoothEllipse(pos=(x - radius, y - radius), size=(2 * radius, 2 * radius))


class CornersPage(Page):
    def __init__(
        self,
        shell: Host,
        table: Picture,
        corners: Quad,
        then: Callable[[Quad], object],
        *,
        whole_table: bool,
    ) -> None:
        super().__init__(shell)
        self._then = then
        self.picture = CardCornersPicture(table, corners, self.refresh, whole_table=whole_table)
        self.ids.frame.add_widget(self.picture)

    def refresh(self) -> None:
        picture = self.picture
        self.ids.card.card = straighten(picture.table, as_quad(picture.corners), 300)
        self.ids.how.text = (
            "Tap the card on the table."
            if picture.whole_table
            else "Drag each ring onto a corner of the card."
        )

    def show_whole_table(self) -> None:
        self.picture.whole_table = True
        self.refresh()

    def finish(self) -> None:
        if self.shell.screen is self:
            self._then(as_quad(self.picture.corners))
            self.back()


load_layout(__file__)
