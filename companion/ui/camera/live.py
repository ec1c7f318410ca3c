"""The camera's live picture, and things that are pinned on it or dragged over it."""

from collections.abc import Callable

from kivy.clock import Clock
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ListProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.widget import Widget

from companion.ui.kit import load_layout
from companion.vision_process import CameraState, Preview
from vision.facts import Point

EVERY = 0.1
"""Seconds between pictures, which is as often as a camera has a new one."""


class Pin(Widget):
    """Keeps its centre at `place`, in fractions of the picture."""

    place = ObjectProperty((0.5, 0.5))


class Handle(Pin):
    """A pin for a finger. `dragged` is told where it would go, and `tapped` that it was touched."""

    name = StringProperty()
    dragged: Callable[[Point], object] | None = ObjectProperty(None, allownone=True)
    tapped: Callable[[], object] | None = ObjectProperty(None, allownone=True)
    held = BooleanProperty(False)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not (self.dragged or self.tapped) or not self.collide_point(*touch.pos):
            return False
        touch.grab(self)
        # It keeps its distance from the finger, so that it can be seen while it is placed.
        touch.ud[self] = self.center_x - touch.x, self.center_y - touch.y
        self.held = True
        return True

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self and self.dragged and self.parent:
            across, up = touch.ud[self]
            self.dragged(self.parent.fraction(touch.x + across, touch.y + up))

    def on_touch_up(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            self.held = False
            if self.tapped:
                self.tapped()


class LivePicture(Widget):
    """Asks `vision` for pictures for as long as it is in the window."""

    vision = ObjectProperty(None, allownone=True)
    flat = BooleanProperty(False)
    """Show the table alone, as from straight above, so that fractions of the picture are table units."""
    inset = NumericProperty(3)
    """dp kept free round the picture."""
    preview = ObjectProperty(None, allownone=True)
    texture = ObjectProperty(None, allownone=True)
    excuse = StringProperty()
    area = ListProperty([0, 0, 1, 1])
    """The picture's own left, bottom, width and height."""

    def __init__(self, **properties: object) -> None:
        self._asked = False
        super().__init__(**properties)
        for name in ("pos", "size", "inset", "texture"):
            self.fbind(name, self._fit)
        self.fbind("area", self._place_pins)
        self._fit()
        Clock.schedule_interval(self._ask, EVERY)

    def spot(self, place: Point) -> Point:
        """Where a fraction of the picture is in the window."""
        x, y, width, height = self.area
        return x + place[0] * width, y + (1 - place[1]) * height

    def fraction(self, x: float, y: float) -> Point:
        """The nearest fraction of the picture to a spot in the window."""
        left, bottom, width, height = self.area
        return within_picture(((x - left) / width, 1 - (y - bottom) / height))

    def add_widget(self, widget: Widget, *place: object, **named: object) -> None:
        super().add_widget(widget, *place, **named)
        if isinstance(widget, Pin):
            widget.bind(place=self._place_pins, size=self._place_pins)
            widget.center = self.spot(widget.place)

    def _place_pins(self, *_: object) -> None:
        for pin in self.children:
            if isinstance(pin, Pin):
                pin.center = self.spot(pin.place)

    def _fit(self, *_: object) -> None:
        aspect = self.texture.width / self.texture.height if self.texture else 16 / 9
        width = max(min(self.width - 2 * dp(self.inset), (self.height - 2 * dp(self.inset)) * aspect), 1)
        self.area = [self.center_x - width / 2, self.center_y - width / aspect / 2, width, width / aspect]

    def _ask(self, _elapsed: float) -> None:
        if not self.vision or not self.get_root_window():
            return
        if self.vision.state is CameraState.OFF and not self.vision.description:
            self.preview = self.texture = None
        self.excuse = "" if self.texture else self.vision.reason or "Starting the camera…"
        if not self._asked:
            self._asked = True
            self.vision.preview(self._show, self.flat)

    def _show(self, preview: Preview | None) -> None:
        self._asked = False
        if preview is None or preview.flat != self.flat:
            return
        size, texture = (preview.width, preview.height), self.texture
        if texture is None or tuple(texture.size) != size:
            texture = Texture.create(size=size, colorfmt="rgb")
            texture.flip_vertical()
        texture.blit_buffer(preview.bgr, colorfmt="bgr")
        self.texture, self.preview, self.excuse = texture, preview, ""
        self.canvas.ask_update()


def within_picture(place: Point) -> Point:
    return round(min(max(place[0], 0.0), 1.0), 4), round(min(max(place[1], 0.0), 1.0), 4)


load_layout(__file__)
