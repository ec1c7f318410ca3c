"""Finds the tip of an arm: the end where its hand is. Places are complex numbers, in a miniature's pixels."""

import numpy as np

from vision.watching.background import PAUSED, Background, Blob
from vision.watching.miniature import OUTLINE
from vision.watching.shapes import places_in, values_at

RAYS = np.exp(2j * np.pi * np.arange(240) / 240)
"""Directions close enough together that one runs the whole length of any arm."""


def tip_alone(entry: complex, was: complex, blob: Blob, background: Background, card: float) -> complex:
    """The furthest place that has lately moved, or that was the tip: the rest is only joined to the arm."""
    places = places_in(blob.body)
    moved = values_at(background.moved_at, places) > background.at - PAUSED
    possible = moved | (np.abs(places - was) < card / 2)
    if not possible.any():
        return complex(places[np.abs(places - was).argmin()]) if len(places) else was
    places = places[possible]
    depths = np.abs(places - entry)
    # The mean of the fingertips is steadier than whichever is longest.
    fingertips = (depths > depths.max() - card / 8) & (np.abs(places - places[depths.argmax()]) < card)
    return complex(places[fingertips].mean())


def tip_among_others(
    entry: complex, was: complex, travelling: bool, blob: Blob, background: Background
) -> complex:
    """One arm is straight and two that cross are not, so it is the end of the longest line from the entry.

    That line may run on up another arm, so the tip gets further only by moving onto new ground.
    """
    lines = entry + RAYS[:, None] * np.arange(OUTLINE, max(blob.where.shape), 2)
    inside = values_at(blob.where & ~background.rim, lines)
    ends = lines[np.arange(len(lines)), np.maximum(inside.argmin(axis=1) - 1, 0)]
    forearm = entry + (was - entry) * np.linspace(0, 0.6, 8)[:, None] + RAYS[::40] * OUTLINE
    moving = travelling or (values_at(background.moved_at, forearm) == background.at).any()
    depths, depth = np.abs(ends - entry), abs(was - entry)
    if (onward := moving & (depths > depth) & (values_at(background.began, ends) == background.at)).any():
        return complex(ends[np.argmax(depths * onward)])
    return was if values_at(blob.where, was) else complex(ends[np.argmax(depths * (depths <= depth))])
