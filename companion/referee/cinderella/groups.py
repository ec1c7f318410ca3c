"""Sorts the cards on the table into sets, and finds a pair of finals."""

from collections import Counter
from collections.abc import Sequence

from companion.referee.places import by_nearness, middle
from companion.referee.table import Table
from companion.rules.cinderella.model import FINALS, SETS, State
from companion.rules.moves import Seat
from vision.facts import Point
from vision.view import Lying

IN_A_SET = 3
TOUCHING = 1.1
"""Card lengths between the centres of neighbours in a set, fanned or side by side."""
TOGETHER = 2.5
"""Card lengths. Cards further apart than this were not laid as one thing."""


def grouped(table: Table, cards: Sequence[Lying]) -> dict[str, list[Lying]]:
    """Cards by the set that they seem to be in. An unsure one may be taken for its neighbours' fellow."""
    copies = Counter(card.face for card in cards)
    groups: dict[str, list[Lying]] = {}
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
            if name in SETS and len(group) < IN_A_SET and table.near(card, group, TOUCHING)
        ]
        name = max(short, key=lambda name: (name in card.others, len(groups[name])), default=card.face)
        if card.face in SETS or name in card.others:
            groups.setdefault(name, []).append(card)
    return {name: group for name, group in groups.items() if name in SETS}


def scattered(table: Table, cards: Sequence[Lying]) -> bool:
    return any(
        not table.near(card, (other for other in cards if other is not card), TOGETHER) for card in cards
    )


def finals_beside(table: Table, cards: Sequence[Lying], seat: Seat, seats: Sequence[Point]) -> list[Lying]:
    """The finals that lie next to a set, or before its owner."""
    return [
        card
        for card in table.cards
        if card.face in FINALS
        and (table.near(card, cards, TOGETHER) or by_nearness(middle([card]), seats)[0] == seat)
    ]


def pair_among(finals: Sequence[Lying], state: State) -> str | None:
    copies = Counter(card.face for card in finals if card.sure and card.face in state.deal.finals)
    if not copies:
        return None
    [(face, most)] = copies.most_common(1)
    return face if most >= 2 or (state.options.finals == "any" and copies.total() >= 2) else None


def likely_sets(cards: Sequence[Lying], state: State) -> list[str]:
    """The sets that can still be laid and that these cards resemble, the likeliest first."""
    votes: Counter[str] = Counter()
    for card in cards:
        votes[card.face] += 6 if card.sure else 3
        votes.update(card.others[:2])
    return [name for name, _ in votes.most_common() if name in open_sets(state)]


def open_sets(state: State) -> list[str]:
    return [name for name in state.deal.sets if name not in state.hand.laid]
