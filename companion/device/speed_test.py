"""Timing the recogniser on this computer, with a table that needs no camera."""

import time
from typing import cast

import cv2
import numpy as np

from companion.data.home import Home
from companion.errors import CompanionError
from companion.packs import list_packs
from vision.cards import Recogniser
from vision.facts import BACK, Picture
from vision.pictures import load

CARD_PIXELS = 177
"""A card's long side as a Camera Module 3 sees it from 88 cm."""
TURNS = (-12, 3, 15)
"""Degrees, as three cards fall when laid by hand."""
BAIZE = (70, 100, 45)
RUNS = 3
"""The best counts: the first also pays for warming up."""


def time_a_set(home: Home) -> float:
    """Milliseconds to read three cards of our own pack. Reading them wrongly is an error."""
    faces = list_packs(home)[0].faces
    laid = [name for name in faces if name != BACK][: len(TURNS)]
    table = _lay([load(faces[name][0]) for name in laid])
    recogniser = Recogniser.learn(faces, home.cache)
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        cards = recogniser.read(table, card_size=CARD_PIXELS)
        times.append(time.perf_counter() - began)
        if sorted(card.face for card in cards) != sorted(laid):
            raise CompanionError("it misreads its own test picture")
    return 1000 * min(times)


def _lay(faces: list[Picture]) -> Picture:
    table = np.full((CARD_PIXELS * 3 // 2, CARD_PIXELS * 3, 3), BAIZE, np.uint8)
    rows, columns = table.shape[:2]
    for place, (face, turn) in enumerate(zip(faces, TURNS, strict=True)):
        scale = CARD_PIXELS / max(face.shape[:2])
        card = cv2.resize(face, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        middle = card.shape[1] / 2, card.shape[0] / 2
        pose = cv2.getRotationMatrix2D(middle, turn, 1)
        pose[:, 2] += np.subtract((columns / 2 + (place - 1) * 0.85 * CARD_PIXELS, rows / 2), middle)
        cv2.warpAffine(card, pose, (columns, rows), table, borderMode=cv2.BORDER_TRANSPARENT)
    return cast(Picture, table)
