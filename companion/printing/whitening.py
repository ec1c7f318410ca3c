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
YELLOWEST = 0.65
"""Blue over red, in the oldest paper. Anything yellower is ink, as is anything bluer than white."""
MOST_BRIGHTENING = 1.15


def whitened(pictures: Collection[Path], folder: Path) -> dict[Path, Path]:
    """Writes a copy of each into `folder`. A card that shows no paper goes by the rest of the pack."""
    palest = {path: _palest(path) for path in dict.fromkeys(pictures)}
    papers = {path: colour for path, colour in palest.items() if _is_paper(colour)}
    usual = np.median(list(papers.values()), axis=0) if papers else np.full(3, WHITE)
    copies = {}
    for number, path in enumerate(palest):
        paper = papers.get(path, usual)
        gain = (min(WHITE, paper.max() * MOST_BRIGHTENING) / paper).astype(np.float32)
        copies[path] = folder / f"{number}.jpg"
        copies[path].write_bytes(encoded(np.clip(load(path) * gain, 0, 255).astype(np.uint8)))
    return copies


def _is_paper(colour: NDArray[np.float64]) -> bool:
    blue, green, red = colour
    return bool(YELLOWEST * red <= blue <= green + 3 and green <= red + 3 and red > WHITE / 2)


def _palest(path: Path) -> NDArray[np.float64]:
    pixels = load_reduced(path, 200)[0].reshape(-1, 3)
    paleness = pixels.min(axis=1)
    return np.asarray(np.maximum(np.median(pixels[paleness >= np.percentile(paleness, PALEST)], axis=0), 1))
