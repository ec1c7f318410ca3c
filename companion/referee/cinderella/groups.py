"""Sorts the cards on the table into sets, and finds the finals beside one."""

from collections import Counter
from collections.abc import Sequence

from companion.referee.places import distances
from companion.referee.watched_table import WatchedTable
from companion.rules.cinderella.model import FINALS, SETS, Lay, State
from companion.rules.course import Course
from companion.rules.moves import Seat
from vision.view import Lying

IN_A_SET = 3
TOUCHING = 1.1
"""Card lengths between the centres of neighbours in a set, fanned or side by side."""
BETWEEN = 0.15
"""Table heights. A card is between two seats when one is no more than this much further: about its length."""
TOGETHER = 2.5
"""Card lengths. Cards further apart than this were not laid as one thing."""


def grouped(table: WatchedTable, cards: Sequence[Lying]) -> dict[str, list[Lying]]:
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


def scattered(table: WatchedTable, cards: Sequence[Lying]) -> bool:
    return any(
        not table.near(card, (other for other in cards if other is not card), TOGETHER) for card in cards
    )


def sure_of(cards: Sequence[Lying]) -> bool:
    """Two sure cards vouch for a third that looks like them, as a fan hides most of it."""
    sure = [card.face for card in cards if card.sure]
    return len(sure) >= min(len(cards), IN_A_SET - 1) and all(card.face in sure for card in cards)


def best_of(cards: list[Lying]) -> list[Lying]:
    """Without the unsure ones, if the set is whole without them."""
    sure = [card for card in cards if card.sure]
    return sure if len(sure) >= IN_A_SET else cards


def worth(cards: Sequence[Lying]) -> tuple[int, int]:
    """How good a sight of a set this is."""
    return min(sum(card.sure for card in cards), IN_A_SET), min(len(cards), IN_A_SET)


def finals_beside(table: WatchedTable, cards: Sequence[Lying], seat: Seat) -> tuple[str, ...]:
    """The finals that surely lie next to a set, or before its owner."""

    def before_owner(card: Lying) -> bool:
        gaps = distances(card.centre, table.seats, table.aspect)
        return gaps[seat] - min(gaps) <= BETWEEN

    finals = (card for card in table.cards if card.face in FINALS and card.sure)
    return tuple(card.face for card in finals if table.near(card, cards, TOGETHER) or before_owner(card))


def likely_sets(cards: Sequence[Lying]) -> tuple[str, ...]:
    """What these cards resemble, the likeliest first."""
    votes: Counter[str] = Counter()
    for card in cards:
        votes[card.face] += 6 if card.sure else 3
        votes.update(card.others[:2])
    return tuple(name for name, _ in votes.most_common())


def open_sets(state: State) -> list[str]:
    return [name for name in state.deal.sets if name not in state.hand.laid]


def sets_of_last_deal(course: Course[State]) -> set[str]:
    """What was laid in the hand before this one, whether it was finished or void."""
    return {
        move.set
        for move, state in zip(course.moves, course.states, strict=False)
        if isinstance(move, Lay) and not move.aside and state.deals == course.state.deals - 1
    }
