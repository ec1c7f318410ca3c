"""Splits a scanned page into its cards. A scanner's lid is plain, so whatever is not plain is a card."""

from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.facts import Picture
from vision.outlines.quads import Corners, area, as_quad, sides, straighten, upright
from vision.outlines.single import CARD_SHAPES, SMALLEST_SIDE
from vision.pictures import shrink

WORKING_SIZE = 1200
FAINT_EDGE = 14, 28
"""Canny's limits: a cream card on a white lid shows by little more than its shadow."""
UNLIKE_THE_LID = 25
"""Levels. A lid's own shading is less."""
SPECK = 0.003
"""Of the page's area."""
SQUARE = 0.9
"""How much of its rectangle a card fills, with round corners and a nick or two."""
TOUCHING_MM = 60, 130
"""The lengths of cards that can be told apart when they touch. Half of a card is shorter."""
MOST_IN_A_ROW = 6
PLAIN_SEAM = 0.25
"""Along a seam between cards the colour changes by at most this share of what it does across their art."""


def is_blank(page: Picture) -> bool:
    return not _patches(shrink(page, WORKING_SIZE))


def split_page(page: Picture, mm: float | None, longest: int) -> list[Picture]:
    """Its cards in reading order, or nothing if it is no such page. `mm` is a pixel's size, if known."""
    small = shrink(page, WORKING_SIZE)
    scale = page.shape[0] / small.shape[0]
    boxes, stray = [], 0.0
    for patch in _patches(small):
        centre, (width, height), turn = cv2.minAreaRect(patch)
        if cv2.contourArea(patch) > SQUARE * width * height:
            # The blot is a pixel larger than what made it.
            boxes.append(upright(cv2.boxPoints((centre, (width - 1, height - 1), turn)).astype(np.float32)))
        else:
            stray += cv2.contourArea(patch) * scale**2
    cards = [card * scale for box in boxes for card in _cards_in(small, box, mm * scale if mm else 0)]
    # A lone panel in a plain card looks the same as a lone card on a page, but for the page's size.
    alone = mm is not None and max(page.shape) * mm > 2 * TOUCHING_MM[1]
    if len(cards) < (1 if alone else 2) or not all(map(_could_be_a_card, cards)):
        return []
    smallest, largest = min(map(area, cards)), max(map(area, cards))
    if stray > smallest / 2 or largest > smallest * 1.5:
        return []
    return [straighten(page, as_quad(card), longest) for card in _in_reading_order(cards)]


def _could_be_a_card(card: Corners) -> bool:
    short, long = sorted(sides(card))
    return short >= SMALLEST_SIDE and long / short < CARD_SHAPES[1]


def _patches(page: Picture) -> list[cv2.typing.MatLike]:
    smooth = cv2.GaussianBlur(page, (0, 0), 0.8)
    lid = np.median(np.concatenate([smooth[0], smooth[-1], smooth[:, 0], smooth[:, -1]]), axis=0)
    drawn = (np.abs(smooth - lid).max(axis=2) > UNLIKE_THE_LID) | (cv2.Canny(smooth, *FAINT_EDGE) > 0)
    solid = np.zeros(drawn.shape, np.uint8)
    closed = cv2.morphologyEx(drawn.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    cv2.drawContours(solid, _outlines(closed), -1, [1], cv2.FILLED)
    # Hairs, crop marks and the edge of the glass are thin.
    solid = np.asarray(cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((11, 11), np.uint8)), np.uint8)
    return [patch for patch in _outlines(solid) if cv2.contourArea(patch) > SPECK * solid.size]


def _outlines(mask: cv2.typing.MatLike) -> list[cv2.typing.MatLike]:
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def _cards_in(page: Picture, box: Corners, mm: float) -> list[Corners]:
    """One card, or as many as have been pushed together in rows."""
    width, height = sides(box)
    block = cv2.GaussianBlur(straighten(page, as_quad(box), 600), (0, 0), 0.7).astype(np.float32)
    grids = sorted(product(range(1, MOST_IN_A_ROW + 1), repeat=2), key=lambda grid: -grid[0] * grid[1])
    for columns, rows in grids if max(width, height) * mm > TOUCHING_MM[1] else ():
        short, long = sorted((width / columns, height / rows))
        if not (
            TOUCHING_MM[0] <= long * mm <= TOUCHING_MM[1] and CARD_SHAPES[0] < long / short < CARD_SHAPES[1]
        ):
            continue
        if _has_seams(block, columns) and _has_seams(block.swapaxes(0, 1), rows):
            across, down = (box[1] - box[0]) / columns, (box[3] - box[0]) / rows
            cell = np.array([(0, 0), across, across + down, down], np.float32) + box[0]
            return [cell + across * column + down * row for row in range(rows) for column in range(columns)]
    return [box]


def _has_seams(block: NDArray[np.float32], columns: int) -> bool:
    """A seam is a border, a shadow or a sudden change of picture, all the way down."""
    changes = np.abs(np.diff(block, axis=0)).max(axis=2).mean(axis=0)
    steps = np.percentile(np.abs(block[:, 3:] - block[:, :-3]).max(axis=2), 30, axis=0)
    for column in range(1, columns):
        middle = round(len(changes) * column / columns)
        near = slice(max(middle - 5, 0), middle + 5)
        if changes[near].min() > PLAIN_SEAM * np.median(changes) and steps[near].max() < UNLIKE_THE_LID:
            return False
    return True


def _in_reading_order(cards: list[Corners]) -> list[Corners]:
    rows: list[list[Corners]] = []
    for card in sorted(cards, key=lambda card: card[:, 1].mean()):
        if not rows or card[:, 1].mean() > rows[-1][0][:, 1].max():
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=lambda card: card[:, 0].mean())]
