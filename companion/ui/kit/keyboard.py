"""Entering a name or a number with no keyboard at hand."""

from collections.abc import Callable
from functools import partial

from kivy.core.window import Window
from kivy.metrics import dp
from kivy.properties import NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion.ui.kit.controls import Button
from companion.ui.kit.grids import fill
from companion.ui.kit.layout import load_layout
from companion.ui.kit.pages import Dialog

LAYERS = (
    ("qwertyuiop", "asdfghjkl'", "zxcvbnm-.&"),
    ("áàâäãåæçčć", "éèêëěíîïñł", "óôöõøúüšžß"),
    ("1234567890", "ąęńśźżőűřý", "ğışœðþ!?()"),
)
LAYER_LABELS = ("àéü", "123", "abc")
BACKSPACE, ENTER = 8, 13


class Keyboard(Dialog):
    """Calls `then` with the words, trimmed and never empty. A real keyboard types into it too."""

    prompt = StringProperty()
    text = StringProperty()

    def __init__(self, prompt: str, then: Callable[[str], object], text: str = "", longest: int = 24) -> None:
        self._then, self._longest = then, longest
        self._layer, self._capital = 0, not text
        super().__init__(prompt=prompt, text=text)
        self._lay_keys()

    def on_parent(self, _keyboard: object, parent: object) -> None:
        listen = Window.bind if parent else Window.unbind
        listen(on_textinput=self._typed, on_key_down=self._key)

    def type(self, letters: str) -> None:
        self.text = (self.text + letters)[: max(self._longest, len(self.text))].lstrip()
        self._capitalise()

    def rub_out(self) -> None:
        self.text = self.text[:-1]
        self._capitalise()

    def shift(self) -> None:
        self._capital = not self._capital
        self._lay_keys()

    def next_layer(self) -> None:
        self._layer = (self._layer + 1) % len(LAYERS)
        self._lay_keys()

    def finish(self) -> None:
        if words := " ".join(self.text.split()):
            self.closing(partial(self._then, words))()

    def _capitalise(self) -> None:
        if self._capital != (not self.text or self.text.endswith((" ", "-"))):
            self.shift()

    def _lay_keys(self) -> None:
        rows = []
        for letters in LAYERS[self._layer]:
            keys = [key.upper() if self._capital and key != "ß" else key for key in letters]
            rows.append(BoxLayout(spacing=dp(6)))
            fill(rows[-1], [Button(text=key, points=26, act=partial(self.type, key)) for key in keys])
        fill(self.ids.letters, rows)
        self.ids.layer.text = LAYER_LABELS[self._layer]
        self.ids.shift.kind = "chosen" if self._capital else "plain"

    def _typed(self, _window: object, letters: str) -> None:
        self.type(letters)

    def _key(self, _window: object, key: int, *_: object) -> None:
        if key == BACKSPACE:
            self.rub_out()
        elif key == ENTER:
            self.finish()


class Stepper(Dialog):
    """A whole number within a range, by minus and plus."""

    prompt = StringProperty()
    value = NumericProperty(0)

    def __init__(self, prompt: str, value: int, within: range, then: Callable[[int], object]) -> None:
        self.within, self._then = within, then
        super().__init__(prompt=prompt, value=value)

    def step(self, by: int) -> None:
        self.value = min(max(self.value + by, self.within[0]), self.within[-1])

    def finish(self) -> None:
        self.closing(partial(self._then, self.value))()


load_layout(__file__)
