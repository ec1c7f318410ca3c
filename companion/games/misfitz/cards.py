"""The 72 cards of Fairy Legend Misfitz. No source names the figures, so these names are ours."""

from dataclasses import replace

from assets import ASSETS
from companion.packs.description import Description, Edition, Face, Group

_TALES = {
    "queen-of-hearts": ("Queen of Hearts", "The Queen", "The King", "The Knave"),
    "aladdin": ("Aladdin", "Aladdin", "The Genie", "The Magician"),
    "blue-beard": ("Blue Beard", "Blue Beard", "The Bride", "Sister Anne"),
    "beauty-and-the-beast": ("Beauty and the Beast", "Beauty", "The Beast", "The Merchant"),
    "song-of-sixpence": ("Song of Sixpence", "The Cook", "The Maid", "The Blackbird"),
    "forty-thieves": ("Forty Thieves", "Ali Baba", "Morgiana", "The Robber"),
    "sleeping-beauty": ("Sleeping Beauty", "The Princess", "The Cross Fairy", "The Prince"),
    "jack-and-the-beanstalk": ("Jack and the Beanstalk", "Jack", "The Giant", "The Cow"),
}
"""Each tale's name, then the names of its figures 1 to 3."""

_PARTS = "head", "body", "legs"
_FIGURES = [(tale, number, names[number]) for tale, names in _TALES.items() for number in (1, 2, 3)]


def _of_edition(edition: Edition, alike: bool) -> Description:
    """Its figures take the ids of ours, so that records read the same, but go by numbers until named."""
    groups = tuple(group for group in CARDS.groups if group.id in edition.groups)
    names = {group.id: f"Figure {number}" for number, group in enumerate(groups, 1)}
    for number, tale in enumerate(dict.fromkeys(group.section for group in groups), 1):
        names[tale] = f"Tale {number}" if edition.sections else f"Page {number}"
    faces = tuple(
        Face(face, f"{names[group.id]}'s {part}", 1, group.section, (f"{number} {part}",))
        for number, group in enumerate(groups, 1)
        for face, part in zip(group.faces, _PARTS, strict=True)
    )
    return replace(CARDS, faces=faces, names=names, groups=groups, section_word="tale" * edition.sections)


CARDS = Description(
    game="misfitz",
    pictures=ASSETS / "packs" / "misfitz",
    faces=tuple(
        Face(
            id=f"{tale}-{number}-{part}",
            title=f"{name}'s {part}",
            copies=1,
            group=tale,
            also_called=(f"{tale} {part} {number}", f"{tale} {name} {part}"),
        )
        for tale, number, name in _FIGURES
        for part in _PARTS
    ),
    landscape=True,
    names={tale: names[0] for tale, names in _TALES.items()}
    | {f"{tale}-{number}": name for tale, number, name in _FIGURES},
    groups=tuple(
        Group(f"{tale}-{number}", tuple(f"{tale}-{number}-{part}" for part in _PARTS), tale)
        for tale, number, _ in _FIGURES
    ),
    group_word="figure",
    section_word="tale",
    of_edition=_of_edition,
)
