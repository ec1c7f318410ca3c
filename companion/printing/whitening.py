"""Evens out the yellowing of a pack's paper."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.packs.adding_pictures import encoded
from vision.pictures import load, load_reduced

WHITE = 250
PALEST = 90
"""The percentile above which a card's pixels are taken for its paper."""
OWN_PAPER = 0.15
"""A card whose palest colour is further than this from the pack's shows no paper, and goes by the pack's."""
MOST_GAIN = 1.6
"""More would bleach a pack that is printed on coloured card."""


def whitened(pictures: Collection[Path], folder: Path) -> dict[Path, Path]:
    """Writes a copy of each into `folder`."""
    papers = {path: _paper(path) for path in dict.fromkeys(pictures)}
    copies = {}
    for number, (path, paper) in enumerate(papers.items()):
        usual = np.median(list(papers.values()), axis=0)
        own = np.abs(paper / usual - 1).max() < OWN_PAPER
        gain = np.clip(WHITE / (paper if own else usual), 1, MOST_GAIN).astype(np.float32)
        copies[path] = folder / f"{number}.jpg"
        copies[path].write_bytes(encoded(np.clip(load(path) * gain, 0, 255).astype(np.uint8)))
    return copies


def _paper(path: Path) -> NDArray[np.float64]:
    pixels = load_reduced(path, 200)[0].reshape(-1, 3)
    paleness = pixels.min(axis=1)
    return np.asarray(np.maximum(np.median(pixels[paleness >= np.percentile(paleness, PALEST)], axis=0), 1))
