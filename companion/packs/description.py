"""What cards a game has, whoever drew them."""

from dataclasses import dataclass

BACK = "back"
"""The same id as in `vision.facts`, which cannot be imported without NumPy."""


@dataclass(frozen=True, slots=True)
class Face:
    id: str
    title: str
    """What we call it on screen, until an owner renames it."""
    copies: int
    group: str
    """Its kind of card, or the section that it is in."""
    also_called: tuple[str, ...] = ()
    """What else people may name a picture of it."""


@dataclass(frozen=True, slots=True)
class Group:
    """Different cards that are only of use together, so that one lost card leaves out the rest."""

    id: str
    faces: tuple[str, ...]
    section: str
    """Groups of one section are taught and shown side by side."""


@dataclass(frozen=True, slots=True)
class Description:
    game: str
    faces: tuple[Face, ...]
    landscape: bool
    names: dict[str, str]
    """Our names for the groups and sections, by id."""
    groups: tuple[Group, ...] = ()
    group_word: str = "set"
    """What players call a group."""

    @property
    def ids(self) -> tuple[str, ...]:
        """Everything that has a picture: the faces, then the back."""
        return *(face.id for face in self.faces), BACK

    @property
    def cards(self) -> int:
        return sum(face.copies for face in self.faces)

    @property
    def sections(self) -> dict[str, tuple[str, ...]]:
        """The ids of each section's groups."""
        return {
            section: tuple(group.id for group in self.groups if group.section == section)
            for section in dict.fromkeys(group.section for group in self.groups)
        }

    def copies(self, face_id: str) -> int:
        face = self.face(face_id)
        return face.copies if face else 1

    def face(self, face_id: str) -> Face | None:
        return next((face for face in self.faces if face.id == face_id), None)

    def group_of(self, face_id: str) -> str | None:
        return next((group.id for group in self.groups if face_id in group.faces), None)

    def faces_of(self, group_id: str) -> tuple[str, ...]:
        return next((group.faces for group in self.groups if group.id == group_id), ())

    # Their released names.
    tales, figure, parts = sections, group_of, faces_of
