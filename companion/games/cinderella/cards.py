"""The 44 cards of Cinderella, with the sets in order of value."""

from assets import ASSETS
from companion.packs.description import Description, Face

_SETS = {
    "bruno": "Bruno",
    "blue-birds": "Blue Birds",
    "fairy-godmother": "Fairy Godmother",
    "gus-and-jaq": "Gus and Jaq",
    "coach": "Coach",
    "ball-dress": "Ball Dress",
    "palace": "Palace",
    "king-and-duke": "King and Duke",
    "at-the-ball": "At the Ball",
    "clock": "Clock",
    "glass-slipper": "Glass Slipper",
    "lived-happily-ever-after": "Lived Happily Ever After",
}
_FINALS = {"ugly-sisters": "Ugly Sisters", "stepmother": "Stepmother", "lucifer": "Lucifer"}
_PRIZES = {"cinderella": "Cinderella", "prince": "Prince"}
_ALSO_CALLED = {
    "lived-happily-ever-after": ("happily ever after", "they lived happily ever after"),
    "prince": ("prince charming",),
    "ugly-sisters": ("stepsisters", "ugly stepsisters"),
    "glass-slipper": ("slipper",),
    "fairy-godmother": ("godmother",),
}

CARDS = Description(
    game="cinderella",
    pictures=ASSETS / "packs" / "cinderella",
    faces=tuple(
        Face(id=face, title=title, copies=copies, group=group, also_called=_ALSO_CALLED.get(face, ()))
        for titles, copies, group in ((_SETS, 3, "set"), (_FINALS, 2, "final"), (_PRIZES, 1, "prize"))
        for face, title in titles.items()
    ),
    landscape=False,
    names={},
)
