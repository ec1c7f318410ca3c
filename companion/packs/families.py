"""A pack of sets. It has no cards until its owner teaches some."""

from dataclasses import replace
from string import ascii_lowercase

from companion.packs.description import Description, Edition, Face, Group, title_of


def _of_edition(edition: Edition, alike: bool) -> Description:
    names: dict[str, str] = {}
    for name in edition.groups:
        # Two Companions may each have taught a Set 3.
        titles = (title_of(name) + letter for letter in ("", *ascii_lowercase[1:]))
        names[name] = next((title for title in titles if title not in names.values()), title_of(name))
    faces = {
        name: [Face(name, title, edition.size, "set")]
        if alike
        else [
            Face(f"{name}-{number}", f"{title}, card {number}", 1, "set")
            for number in range(1, edition.size + 1)
        ]
        for name, title in names.items()
    }
    return replace(
        FAMILIES,
        faces=tuple(face for its in faces.values() for face in its),
        landscape=edition.landscape,
        names=names,
        groups=tuple(Group(name, tuple(face.id for face in its)) for name, its in faces.items()),
    )


FAMILIES = Description("families", (), landscape=False, names={}, of_edition=_of_edition, borrows="misfitz")
