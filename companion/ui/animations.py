"""Short animations. They play above the screen, take no taps, and never delay the state."""

import math
from collections.abc import Sequence
from pathlib import Path

from kivy.animation import Animation
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.host import Host
from companion.ui.kit import Art, CardArt, FittedGrid, Panel, Text, fill

Place = tuple[float, float]
MOST_COUNTERS = 5


def sparkle(shell: Host, centre: Place, reach: float = 90, stars: int = 10, wait: float = 0) -> None:
    for number in range(stars):
        angle, far = math.tau * number / stars, dp(reach) * (1 if number % 2 else 0.65)
        star = Art(source=theme.picture("star"), size=(dp(30), dp(30)), center=centre, opacity=0)
        end = centre[0] + far * math.cos(angle), centre[1] + far * math.sin(angle)
        burst = Animation(center=end, opacity=1, duration=0.5, t="out_cubic")
        _play(shell, star, Animation(duration=wait) + burst + Animation(opacity=0, duration=0.5))


def deal_to(shell: Host, picture: Path, end: Place, wait: float = 0) -> None:
    """A card floats from the middle of the screen to its owner."""
    card = CardArt(source=picture, size=(dp(190), dp(190)), center=shell.animations.center, opacity=0)
    appear = Animation(duration=wait) + Animation(opacity=1, duration=0.12) + Animation(duration=0.35)
    _play(shell, card, appear + Animation(center=end, opacity=0, duration=0.45, t="in_quad"))


def move_counters(shell: Host, start: Place, end: Place, number: int, wait: float = 0) -> None:
    for index in range(min(number, MOST_COUNTERS)):
        counter = Art(source=theme.picture("counter"), size=(dp(28), dp(28)), center=start, opacity=0)
        appear = Animation(duration=wait + index * 0.07) + Animation(opacity=1, duration=0.05)
        _play(shell, counter, appear + Animation(center=end, duration=0.45, t="in_out_quad"))


def parade(
    shell: Host, over: Widget, words: str, figures: Sequence[Sequence[Path]], seconds: float, saying: str = ""
) -> None:
    """Show figures large for a moment, each as its cards from top to bottom."""
    banner = Panel(fill=theme.NIGHT, edge=theme.GOLD, edge_width=3, padding=dp(10), opacity=0)
    banner.size, banner.pos = over.size, over.pos
    row = FittedGrid(aspect=88 / 171, gap=4)
    for cards in figures:
        row.add_widget(column := BoxLayout(orientation="vertical"))
        fill(column, [Art(source=card, stretch=True) for card in cards])
    banner.add_widget(row)
    column = BoxLayout(orientation="vertical", size_hint_x=1.9 if len(figures) == 1 else 0.45)
    column.add_widget(Text(text=words, font=theme.BOLD, color=theme.GLOW, points=32))
    if saying:
        column.add_widget(Text(text=saying, font=theme.ITALIC, color=theme.CREAM, points=28))
    banner.add_widget(column)
    stay = Animation(opacity=1, duration=0.2) + Animation(duration=seconds)
    _play(shell, banner, stay + Animation(opacity=0, duration=0.3))
    sparkle(shell, over.center, reach=190, stars=14)


def _play(shell: Host, widget: Widget, animation: Animation) -> None:
    shell.animations.add_widget(widget)
    animation.bind(on_complete=lambda *_: shell.animations.remove_widget(widget))
    animation.start(widget)
