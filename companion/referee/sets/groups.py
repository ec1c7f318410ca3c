"""Sorts the cards on the table into sets."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from companion.referee.sets.game import SetGame
from companion.referee.watched_table import WatchedTable
from vision.view import TableCard

TOUCHING = 1.1
"""Card lengths between the centres of neighbours in a set, fanned or side by side."""
BETWEEN = 0.15
"""Table heights. A card is between two seats when one is no more than this much further: about its length."""
TOGETHER = 2.5
"""Card lengths. Cards further apart than this were not laid as one thing."""


def grouped(
    table: WatchedTable, cards: Sequence[TableCard], game: SetGame[Any]
) -> dict[str, list[TableCard]]:
    """Cards by the set that they seem to be in. An unsure one may be taken for its neighbours' fellow."""
    copies = Counter(card.face for card in cards)
    groups: dict[str, list[TableCard]] = {}
    odd = []
    for card in sorted(cards, key=lambda card: (not card.sure, card.id)):
        fellows = groups.get(card.face, [])
        if card.sure or (copies[card.face] > 1 and (not fellows or table.near(card, fellows, TOGETHER))):
            groups.setdefault(card.face, []).append(card)
        else:
            odd.append(card)
    for card in odd:
        short = [
            name
            for name, group in groups.items()
            if name in game.names and len(group) < game.size and table.near(card, group, TOUCHING)
        ]
        name = max(short, key=lambda name: (name in card.others, len(groups[name])), default=card.face)
        if card.face in game.names or name in card.others:
            groups.setdefault(name, []).append(card)
    return {name: group for name, group in groups.items() if name in game.names}


def scattered(table: WatchedTable, cards: Sequence[TableCard]) -> bool:
    return any(
        not table.near(card, (other for other in cards if other is not card), TOGETHER) for card in cards
    )


def sure_of(cards: Sequence[TableCard], size: int) -> bool:
    """The sure cards vouch for one more that looks like them, as a fan hides most of it."""
    sure = [card.face for card in cards if card.sure]
    return len(sure) >= min(len(cards), size - 1) and all(card.face in sure for card in cards)


def best_of(cards: list[TableCard], size: int) -> list[TableCard]:
    """Without the unsure ones, if the set is whole without them."""
    sure = [card for card in cards if card.sure]
    return sure if len(sure) >= size else cards


def worth(cards: Sequence[TableCard], size: int) -> tuple[int, int]:
    """How good a sight of a set this is."""
    return min(sum(card.sure for card in cards), size), min(len(cards), size)


def likely_sets(cards: Sequence[TableCard]) -> tuple[str, ...]:
    """What these cards resemble, the likeliest first."""
    votes: Counter[str] = Counter()
    for card in cards:
        votes[card.face] += 6 if card.sure else 3
        votes.update(card.others[:2])
    return tuple(name for name, _ in votes.most_common())
