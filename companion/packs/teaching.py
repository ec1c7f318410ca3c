"""Which cards to ask for next. It follows from what a pack holds, so teaching can be left at any time."""

from collections.abc import Collection
from dataclasses import dataclass

from companion.packs.pack import Pack

IN_A_ROW = 3
AT_ONCE = 9
"""Three rows of three: one whole section, and as many as the small screen can show."""


@dataclass(frozen=True, slots=True)
class TeachingBatch:
    faces: tuple[str, ...]
    """In reading order, in rows of three. A face comes once for each copy that is wanted."""
    section: str | None = None
    afresh: bool = False
    """Whether these pictures take the place of those taught before."""


def batches_to_teach(pack: Pack, put_off: Collection[str] = ()) -> list[TeachingBatch]:
    """What is still to be taught, one capture at a time."""
    description = pack.description
    wanted = [face for face in description.ids if face not in put_off for _ in range(_wanted(pack, face))]
    planned = []
    for section, groups in description.sections.items():
        # Each group stands in a column of its own, its first card at the top.
        parts = tuple(part for row in zip(*map(description.faces_of, groups), strict=True) for part in row)
        if all(part in wanted for part in parts):
            planned.append(TeachingBatch(parts, section))
            wanted = [face for face in wanted if face not in parts]
    return planned + [
        TeachingBatch(tuple(wanted[at : at + AT_ONCE])) for at in range(0, len(wanted), AT_ONCE)
    ]


def _wanted(pack: Pack, face: str) -> int:
    if pack.ours or pack.pictures(face, "replacement"):
        return 0
    owned = pack.description.copies(face) - pack.missing.get(face, 0)
    due = min(owned, 1) if pack.manifest.alike else owned
    return max(0, due - len(pack.pictures(face, "taught")))
