"""The 72 cards of Fairy Legend Misfitz. No source names the figures, so these names are ours."""

from companion.packs.description import Description, Face, Group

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

MISFITZ = Description(
    game="misfitz",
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
)
