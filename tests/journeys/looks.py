"""What a careful eye would object to on a screen."""

from tests.journeys.driver import WINDOW

SMALLEST_TARGET = 48


def blemishes(app):
    """Targets too small for a finger, things off the screen, and words that are cut short."""
    from kivy.metrics import dp

    from companion.ui.kit import Text

    found = []
    for target in app.targets():
        if min(target.size) < dp(SMALLEST_TARGET) - 1:
            label = target.name or getattr(target, "text", type(target).__name__)
            found.append(f"{label!r} is only {target.width:.0f} by {target.height:.0f}")
    for text in (each for each in app.in_front() if isinstance(each, Text) and each.text):
        x, y = text.to_window(*text.pos)
        if x < -1 or y < -1 or x + text.width > WINDOW.width + 1 or y + text.height > WINDOW.height + 1:
            found.append(f"{text.text!r} is off the screen")
        if text.cut_short:
            found.append(f"{text.text!r} is cut short")
    return found
