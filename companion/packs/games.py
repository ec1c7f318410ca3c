"""Each game's cards."""

from functools import lru_cache

from companion.packs.description import Description, Edition
from companion.registry import ByGame

DESCRIPTIONS: ByGame[Description] = ByGame(lambda game: game.cards)


def our_packs() -> list[str]:
    """The games that come with a printable pack, which has the game's name."""
    return [game for game, cards in DESCRIPTIONS.items() if not cards.borrows]


@lru_cache(maxsize=64)
def describe(game: str, edition: Edition | None, alike: bool) -> Description:
    usual = DESCRIPTIONS[game]
    return usual.of_edition(edition, alike) if edition and usual.of_edition else usual
