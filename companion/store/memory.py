"""What the app remembers between games. None of it is worth failing for, so a bad value is forgotten."""

from typing import Any, TypedDict

import msgspec


class _Habits(TypedDict, total=False):
    press_to_pass: bool
    real_counters: bool


class Profile(msgspec.Struct, frozen=True):
    picture: str = ""
    """One of our cards, as `game/face`."""
    said: str = ""
    """How the name is to be said, if not as it is written."""
    removed: bool = False


SHAPES: dict[str, Any] = {
    "current": int | None,
    "put_aside": int | None,
    "pack": str,
    "options": dict[str, str | int | bool | None],
    "habits": _Habits,
    "player": Profile,
}
"""By the part of the key before any colon. A key that is not here must be of its default's type."""


def remembered(key: str, stored: str, default: Any) -> Any:
    shape = SHAPES.get(key.partition(":")[0], Any if default is None else type(default))
    try:
        value = msgspec.json.decode(stored)
        msgspec.convert(value, shape)
    except (msgspec.MsgspecError, TypeError, ValueError, RecursionError):
        return default
    return value
