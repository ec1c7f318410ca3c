"""Finds the finals that are shown with a last set."""

from collections.abc import Sequence

from companion.games.cinderella.rules.model import FINALS
from companion.referee.places import distances
from companion.referee.sets.groups import BETWEEN, TOGETHER
from companion.referee.watched_table import WatchedTable
from companion.rules.moves import Seat
from vision.view import TableCard


def finals_beside(table: WatchedTable, cards: Sequence[TableCard], seat: Seat) -> tuple[str, ...]:
    """The finals that surely lie next to a set, or before its owner."""

    def before_owner(card: TableCard) -> bool:
        gaps = distances(card.centre, table.seats, table.aspect)
        return gaps[seat] - min(gaps) <= BETWEEN

    finals = (card for card in table.cards if card.face in FINALS and card.sure)
    return tuple(card.face for card in finals if table.near(card, cards, TOGETHER) or before_owner(card))
