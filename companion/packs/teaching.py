"""Which cards to ask for next. It follows from what a pack holds, so teaching can be left at any time."""

import secrets
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count, islice

from companion.packs.description import BACK, title_of
from companion.packs.manifest import MOST_PICTURES
from companion.packs.pack import Pack
from companion.rules.sets import SETS_IN_A_PACK

IN_A_ROW = 3
AT_ONCE = 9
"""Three rows of three: one whole section, and as many as the small screen can show."""
MOST_IN_SETS = 12
"""Cards at once, in whole sets."""


@dataclass(frozen=True, slots=True)
class TeachingBatch:
    faces: tuple[str, ...]
    """In reading order, in rows of `across`. A face comes once for each copy that is wanted."""
    section: str | None = None
    afresh: bool = False
    """Whether these pictures take the place of those taught before."""
    across: int = IN_A_ROW
    new_sets: tuple[str, ...] = ()
    """Sets that the pack gains if they are laid. The owner may lay fewer."""


def batches_to_teach(pack: Pack, put_off: Collection[str] = ()) -> list[TeachingBatch]:
    """What is still to be taught, one capture at a time."""
    description = pack.description
    wanted = [face for face in description.ids if face not in put_off for _ in range(_wanted(pack, face))]
    planned = []
    for section, groups in description.sections.items():
        # Each group stands in a column of its own, its first card at the top.
        parts = tuple(part for row in zip(*map(description.faces_of, groups), strict=True) for part in row)
        if all(part in wanted for part in parts):
            planned.append(TeachingBatch(parts, section, across=len(groups)))
            wanted = [face for face in wanted if face not in parts]
    return planned + [
        TeachingBatch(tuple(wanted[at : at + AT_ONCE])) for at in range(0, len(wanted), AT_ONCE)
    ]


def cards_to_name(pack: Pack) -> list[str]:
    """What an unnamed picture may be, the likeliest first: what has no picture, and then the rest."""
    cards, known = pack.description, pack.faces
    if not pack.open_ended:
        faces = list(cards.ids)
    else:
        # The next free place in each set, the newest set first.
        free = ([face for face in its if face not in known] for its in reversed(cards.sets.values()))
        faces = [
            *(its[0] for its in free if its),
            *(reversed(cards.sets) if pack.manifest.alike else ()),
            BACK,
        ]
    room = (face for face in dict.fromkeys(faces) if len(known.get(face, ())) < MOST_PICTURES)
    return sorted(room, key=lambda face: face in known and not pack.open_ended)


def more_sets(pack: Pack) -> TeachingBatch | None:
    """A set to a row or, if its cards are alike, one card of each. None if the pack is full."""
    size, alike, sets = pack.set_size, pack.manifest.alike, pack.description.sets
    room = min(AT_ONCE if alike else min(IN_A_ROW, MOST_IN_SETS // size), SETS_IN_A_PACK[-1] - len(sets))
    new = tuple(islice(new_set_ids(sets), room))
    faces = tuple(face.id for face in pack.with_groups(new).description.faces)
    return TeachingBatch(faces, across=IN_A_ROW if alike else size, new_sets=new) if new else None


def new_set_ids(sets: Collection[str]) -> Iterator[str]:
    titles = set(map(title_of, sets))
    ids = (f"set{number}_{secrets.token_hex(4)}" for number in count(len(sets) + 1))
    return (name for name in ids if title_of(name) not in titles)


def _wanted(pack: Pack, face: str) -> int:
    if pack.ours or pack.pictures(face, "replacement"):
        return 0
    owned = pack.description.copies(face) - pack.missing.get(face, 0)
    due = min(owned, 1) if pack.manifest.alike else owned
    return max(0, due - len(pack.pictures(face, "taught")))
