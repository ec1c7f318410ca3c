"""Matches the cards found on the table to the places that a batch asked for."""

from itertools import pairwise

import numpy as np

from vision.facts import Quad
from vision.outlines.quads import as_quad, sides, turned


def arrange(found: list[Quad], places: int, across: int, quarters: int) -> list[Quad | None]:
    """The card for each place, in reading order, once the picture is turned by `quarters` clockwise."""
    cards = _together(found, places)
    if not cards:
        return [None] * places
    x, y = np.mean(cards, axis=1).T
    for _ in range(quarters % 4):
        x, y = -y, x
    cards = _one_way_round([turned(card, quarters) for card in cards])
    width, height = np.median([sides(card) for card in cards], axis=0)
    rows, columns = _bands(y.tolist(), height / 2), _bands(x.tolist(), width / 2)
    cells = [row * across + column for row, column in zip(rows, columns, strict=True)]
    in_a_grid = max(columns) == across - 1 and len(set(cells)) == len(cells) and max(cells) < places
    if len(cards) < places and in_a_grid:
        # A lost card's place has been left empty.
        by_cell = dict(zip(cells, cards, strict=True))
        return [by_cell.get(place) for place in range(places)]
    in_order = [cards[index] for index in np.lexsort((x, rows))]
    return [*in_order, *[None] * (places - len(cards))]


def empty_place(placed: list[Quad | None], place: int, across: int) -> Quad | None:
    """Where the card for this place would lie, going by the rows and columns of the others."""
    cells = np.array([(*divmod(at, across), 1) for at, card in enumerate(placed) if card])
    if len(cells) < 3 or np.linalg.matrix_rank(cells) < 3:
        return None
    cards = np.array([card for card in placed if card])
    centres = cards.mean(axis=1)
    centre = np.array([*divmod(place, across), 1]) @ np.linalg.lstsq(cells, centres, rcond=None)[0]
    return as_quad(centre + np.median(cards - centres[:, None], axis=0))


def _together(found: list[Quad], places: int) -> list[Quad]:
    """Leaves out what lies furthest from the rest, such as the pile that is waiting its turn."""
    cards = list(found)
    while len(cards) > places:
        centres = np.mean(cards, axis=1)
        apart = np.linalg.norm(centres[:, None] - centres, axis=2).sum(axis=1)
        # Among equals the last goes, as it is the least like a card.
        del cards[len(cards) - 1 - int(np.argmax(apart[::-1]))]
    return cards


def _one_way_round(cards: list[Quad]) -> list[Quad]:
    """A card that lies across the others is stood like them."""
    wide = [sides(card)[0] > sides(card)[1] for card in cards]
    most_are = sum(wide) * 2 > len(wide)
    return [card if is_wide == most_are else turned(card) for card, is_wide in zip(cards, wide, strict=True)]


def _bands(places: list[float], gap: float) -> list[int]:
    """Numbers each row, or each column: a new one starts after every gap."""
    ordered = sorted(places)
    starts = [after for before, after in pairwise(ordered) if after - before > gap]
    return [sum(place >= start for start in starts) for place in places]
