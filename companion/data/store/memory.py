"""What the app remembers between games. None of it is worth failing for, so a bad value is forgotten."""

from typing import Annotated, Any, TypedDict

import msgspec

ERASURES = "erasures"
"""Two random tokens: of the last time that anything was erased, and of the last time that a name was."""
PACK_IDS = "pack_ids"
"""Only in a backup: the ids of the packs that its games name."""
LOCAL = "current", "put_aside", ERASURES, PACK_IDS
"""Keys that mean nothing in another store."""
_Token = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]*$")]


class _Habits(TypedDict, total=False):
    press_to_pass: bool
    real_counters: bool


SHAPES: dict[str, Any] = {
    "current": int | None,
    "put_aside": int | None,
    "pack": str,
    "options": dict[str, str | int | bool | None],
    "habits": _Habits,
    ERASURES: tuple[_Token, _Token],
    PACK_IDS: dict[str, dict[str, str]],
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
