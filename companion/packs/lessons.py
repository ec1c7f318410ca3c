"""Which cards to ask for next. It follows from what a pack holds, so teaching can be left at any time."""

from dataclasses import dataclass

from companion.packs.description import BACK
from companion.packs.pack import Pack

IN_A_ROW = 3
AT_ONCE = 9
"""Three rows of three: one whole tale, and as many as the small screen can show."""


@dataclass(frozen=True, slots=True)
class Lesson:
    faces: tuple[str, ...]
    """In reading order, in rows of three. A face comes once for each copy that is wanted."""
    tale: str | None = None
    afresh: bool = False
    """Whether these pictures take the place of those taught before."""


def lessons(pack: Pack) -> list[Lesson]:
    """What is still to be taught, one capture at a time."""
    description = pack.description
    wanted = [face for face in description.ids for _ in range(_wanted(pack, face))]
    tales = dict.fromkeys(face.group for face in description.faces if description.figure(face.id))
    planned = []
    for tale in tales:
        parts = [face.id for face in description.faces if face.group == tale]
        # Each figure stands in a column of its own, head at the top.
        in_columns = [part for row in range(IN_A_ROW) for part in parts[row::IN_A_ROW]]
        if all(part in wanted for part in parts):
            planned.append(Lesson(tuple(in_columns), tale))
            wanted = [face for face in wanted if face not in parts]
    return planned + [Lesson(tuple(wanted[at : at + AT_ONCE])) for at in range(0, len(wanted), AT_ONCE)]


def _wanted(pack: Pack, face_id: str) -> int:
    if pack.ours:
        return 0
    face = pack.description.face(face_id)
    owned = 1 if face is None or face_id == BACK else face.copies - pack.missing.get(face_id, 0)
    due = min(owned, 1) if pack.manifest.alike else owned
    if pack.pictures(face_id, "replacement"):
        return 0
    return max(0, due - len(pack.pictures(face_id, "taught")))
