"""The cards of every game that is played, which say what a pack of each may hold."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from companion.packs.description import Description, Edition


class Catalogue(dict[str, Description]):
    """Each game's usual cards, by the game's name."""

    def __init__(self, usual: Iterable[Description]) -> None:
        super().__init__((each.game, each) for each in usual)

    @property
    def printable(self) -> list[str]:
        """The games that come with a printable pack, which has the game's name."""
        return [game for game, cards in self.items() if cards.pictures]

    def first_pack(self, game: str) -> str:
        """The printable pack that a game starts with: its own, or else the one with the most sets."""
        return game if game in self.printable else max(self.printable, key=lambda each: len(self[each].sets))

    def describe(self, game: str, edition: Edition | None, alike: bool) -> Description:
        usual = self[game]
        return _edition(usual.of_edition, edition, alike) if edition and usual.of_edition else usual


@lru_cache(maxsize=64)
def _edition(
    of_edition: Callable[[Edition, bool], Description], edition: Edition, alike: bool
) -> Description:
    return of_edition(edition, alike)
