"""A pack of sets. It has no cards until its owner teaches some."""

from dataclasses import replace
from string import ascii_lowercase

from companion.packs.description import Description, Edition, Face, Group, title_of
from companion.packs.manifest import PackError, is_free_id
from companion.packs.pack import Pack
from companion.rules.sets import SETS_IN_A_PACK, SIZES
from companion.rules.words import counted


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
        CARDS,
        faces=tuple(face for its in faces.values() for face in its),
        landscape=edition.landscape,
        names=names,
        groups=tuple(Group(name, tuple(face.id for face in its)) for name, its in faces.items()),
    )


def _edition_fault(edition: Edition | None) -> str | None:
    if edition is None or edition.size not in SIZES:
        return f"needs sets of {SIZES[0]} to {SIZES[-1]} cards"
    if len(edition.groups) > SETS_IN_A_PACK[-1]:
        return f"has more than the limit of {SETS_IN_A_PACK[-1]} sets"
    for place, name in enumerate(edition.groups):
        if not is_free_id(name, edition.groups[:place]):
            return f"has a set whose id is unfit, or like another's: {name!r}"
    return None


def header_options(pack: Pack) -> dict[str, object]:
    """What a game's header says of the pack that it is played with."""
    if len(sets := pack.whole_sets) < SETS_IN_A_PACK[0]:
        raise PackError(f"{pack.label} has {counted(len(sets), 'whole set')}, and a game needs two.")
    values = {name: value for name, value in pack.manifest.values.items() if name in sets}
    return {"sets": sets, "size": pack.set_size} | ({"values": values} if values else {})


CARDS = Description(
    "families", (), landscape=False, names={}, of_edition=_of_edition, edition_fault=_edition_fault
)
