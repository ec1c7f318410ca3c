"""Splits a scanned page on which several cards lie apart."""

import cv2
import numpy as np

from vision.facts import Picture, Quad
from vision.outlines.finding import find_cards
from vision.outlines.quads import grown, sides, straighten
from vision.outlines.single import CARD_SHAPES, SMALLEST_SIDE
from vision.pictures import shrink

MOST_ON_A_PAGE = 24
WORKING_SIZE = 800
MOST_DRAWN_OUTSIDE = 0.15
"""The share of a page's lines that may lie outside its cards. With more, they are panels of one card."""


def is_blank(page: Picture) -> bool:
    return not _lines(page)[0][8:-8, 8:-8].any()


def split_page(page: Picture, longest: int) -> list[Picture]:
    """Its cards in reading order, or nothing unless there are several."""
    if min(page.shape[:2]) < 2 * SMALLEST_SIDE:
        return []
    cards = [card for card in find_cards(page, MOST_ON_A_PAGE) if _could_be_a_card(card)]
    lines, scale = _lines(page)
    inside = np.zeros(lines.shape, np.uint8)
    for card in cards:
        cv2.fillConvexPoly(inside, grown(np.array(card, np.float32) * scale, 6).astype(np.int32), [1])
    if len(cards) < 2 or lines[inside == 0].sum() > MOST_DRAWN_OUTSIDE * lines.sum():
        return []
    return [straighten(page, card, longest) for card in _in_reading_order(cards)]


def _could_be_a_card(card: Quad) -> bool:
    short, long = sorted(sides(card))
    return short >= SMALLEST_SIDE and long / short < CARD_SHAPES[1]


def _lines(page: Picture) -> tuple["np.typing.NDArray[np.bool_]", float]:
    small = shrink(page, WORKING_SIZE)
    return cv2.Canny(small, 60, 150) > 0, small.shape[0] / page.shape[0]


def _in_reading_order(cards: list[Quad]) -> list[Quad]:
    rows: list[list[Quad]] = []
    for card in sorted(cards, key=lambda card: np.mean(card, axis=0)[1]):
        if not rows or np.mean(card, axis=0)[1] > max(y for _, y in rows[-1][0]):
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=lambda card: np.mean(card, axis=0)[0])]
