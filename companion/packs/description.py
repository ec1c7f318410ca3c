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
    """What it belongs with: its kind of card, or its tale."""


@dataclass(frozen=True, slots=True)
class Description:
    game: str
    faces: tuple[Face, ...]
    landscape: bool
    names: dict[str, str]
    """Our names for what is not one card, such as figures and tales, by id."""

    @property
    def ids(self) -> tuple[str, ...]:
        """Everything that has a picture: the faces, then the back."""
        return *(face.id for face in self.faces), BACK

    @property
    def cards(self) -> int:
        return sum(face.copies for face in self.faces)

    @property
    def tales(self) -> dict[str, tuple[str, ...]]:
        """Each tale's figures, in a game that has figures."""
        tales: dict[str, dict[str, None]] = {}
        for face in self.faces:
            if figure := self.figure(face.id):
                tales.setdefault(face.group, {})[figure] = None
        return {tale: tuple(figures) for tale, figures in tales.items()}

    def copies(self, face_id: str) -> int:
        face = self.face(face_id)
        return face.copies if face else 1

    def face(self, face_id: str) -> Face | None:
        return next((face for face in self.faces if face.id == face_id), None)

    def figure(self, face_id: str) -> str | None:
        """The figure that this card is a part of, in a game that has figures."""
        whole = face_id.rpartition("-")[0]
        return whole if whole in self.names and self.face(face_id) else None

    def parts(self, figure: str) -> tuple[str, ...]:
        return tuple(face.id for face in self.faces if face.id.rpartition("-")[0] == figure)
