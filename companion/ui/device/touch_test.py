"""Checking that a touch lands where the picture is, in all four corners."""

from math import dist

from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import ListProperty, NumericProperty

from companion.ui.kit import Ask, Screen, load_layout

CORNERS = ((0, 1), (1, 1), (1, 0), (0, 0))
"""Across and up, clockwise from the top left."""
INSET = 40
"""dp from each edge to the star's middle."""
NEAR = 48
"""dp. A finger's width: any further, and buttons would be missed."""
REMEDY = (
    "The picture and the touch do not line up. Take any rotation out of cmdline.txt and config.txt, "
    "and use Turn the screen in Settings alone."
)


class TouchTest(Screen):
    """Any four touches end it, so that a screen with its touch askew is no trap."""

    touched = NumericProperty(0)
    star = ListProperty([0, 0])
    _missed = 0

    def tick(self, now: float) -> None:
        across, up = CORNERS[min(self.touched, len(CORNERS) - 1)]
        inset = dp(INSET)
        self.star = [inset + across * (self.width - 2 * inset), inset + up * (self.height - 2 * inset)]

    def on_touch_down(self, touch: MotionEvent) -> bool:
        self._missed += dist(touch.pos, self.star) > dp(NEAR)
        self.touched += 1
        if self.touched == len(CORNERS):
            self.shell.back()
            missed = Ask(f"{self._missed} of the 4 corners missed", REMEDY)
            self.shell.pop_up(missed if self._missed else Ask("The touchscreen is true in all four corners"))
        return True


load_layout(__file__)
