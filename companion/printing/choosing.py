"""Which cards to print, from the names that people type."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from companion.errors import CompanionError
from companion.packs import Pack

MOST_CARDS = 500
"""Several packs' worth. More is a mistake that would empty the paper tray."""


def choose_cards(pack: Pack, names: Sequence[str] | None) -> list[str]:
    """One face id for each card to print: the whole pack, if no names are given."""
    description = pack.description
    if names is None:
        return [face.id for face in description.faces for _ in range(face.copies)]
    if len(names) > MOST_CARDS:
        raise CompanionError(f"{len(names)} cards are too many to print at once: the most is {MOST_CARDS}.")
    ids = {
        _plain(name): face.id for face in description.faces for name in (face.title, pack.title(face.id))
    } | {id: id for id in description.ids}
    for name in names:
        if _plain(name) not in ids:
            near = get_close_matches(_plain(name)[:60], ids, n=1)
            hint = (
                f"the nearest is {ids[near[0]]}" if near else f"its cards have ids like {description.ids[0]}"
            )
            raise CompanionError(f'The {pack.name} pack has no card called "{name}": {hint}.')
    return [ids[_plain(name)] for name in names]


def _plain(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.casefold().replace("&", " and ")))
