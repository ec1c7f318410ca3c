"""Follows a camera that is bumped or sags, by landmarks in its picture."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.facts import Picture
from vision.layout import WHOLE
from vision.watching.plane import carried
from vision.watching.shapes import Array

WIDTH = 640
"""Pixels. Landmarks are always found at this size, so that they hold for any stream of one camera."""
MOST = 480
TILES = 4
"""Landmarks are shared out over this many rows and columns, or cards would take them all."""
LEAST_AGREEING = 14
LEAST_SPREAD = 0.12
"""Picture widths, as a standard deviation. Landmarks that lie closer may be one fan that was slid."""
WIDE_COVER = 0.25
"""Picture areas. Landmarks that span this much can show a change of slant as well as a shift."""

_RECORD = np.dtype([("place", "<f4", 2), ("pattern", "u1", 32)])


@dataclass(frozen=True, slots=True)
class Landmarks:
    places: Array
    patterns: Array
    grey: Array | None = None
    """The picture itself, which makes a match exact. It is never stored."""

    @classmethod
    def find(cls, picture: Picture) -> "Landmarks":
        height = round(WIDTH * picture.shape[0] / picture.shape[1])
        grey = cv2.resize(
            cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (WIDTH, height), interpolation=cv2.INTER_AREA
        )
        grey = cv2.convertScaleAbs(grey, alpha=min(110 / max(float(grey.mean()), 1), 4))
        corners = sorted(cv2.FastFeatureDetector.create(8).detect(grey), key=lambda corner: -corner.response)
        tiles: dict[tuple[int, int], list[cv2.KeyPoint]] = {}
        for corner in corners:
            tile = tiles.setdefault(
                (int(corner.pt[0] * TILES / WIDTH), int(corner.pt[1] * TILES / height)), []
            )
            if len(tile) < MOST // TILES**2:
                # A camera on an arm hardly turns, and upright patterns are the more telling.
                corner.angle = 0
                tile.append(corner)
        chosen = [corner for tile in tiles.values() for corner in tile]
        kept, patterns = cv2.ORB.create(nlevels=1, edgeThreshold=16).compute(grey, chosen)
        places = np.array([corner.pt for corner in kept], np.float32).reshape(-1, 2)
        return cls(places, patterns if kept else np.zeros((0, 32), np.uint8), grey)

    @classmethod
    def decode(cls, stored: bytes) -> "Landmarks":
        records = np.frombuffer(stored, _RECORD, len(stored) // _RECORD.itemsize)
        return cls(records["place"].copy(), records["pattern"].copy())

    def encode(self) -> bytes:
        records = np.zeros(len(self.places), _RECORD)
        records["place"], records["pattern"] = self.places, self.patterns
        return records.tobytes()

    def shift_to(self, now: "Landmarks") -> Array | None:
        """How the picture has moved since, in its own fractions; None when the landmarks cannot tell."""
        if min(len(self.places), len(now.places)) < LEAST_AGREEING or now.grey is None:
            return None
        pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(self.patterns, now.patterns, k=2)
        # The ratio throws out the repeats of a patterned cloth.
        clear = [best for best, second in pairs if best.distance < min(0.75 * second.distance, 64)]
        if len(clear) < LEAST_AGREEING:
            return None
        old = self.places[[match.queryIdx for match in clear]]
        new = now.places[[match.trainIdx for match in clear]]
        if self.grey is not None:
            new = cv2.calcOpticalFlowPyrLK(
                self.grey,
                now.grey,
                old,
                new,
                winSize=(11, 11),
                maxLevel=0,
                flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
            )[0]
        matrix = _fit(old, new)
        if matrix is None:
            return None
        to_pixels = np.array([[WIDTH, 0, -0.5], [0, now.grey.shape[0], -0.5], [0, 0, 1]])
        return np.asarray(np.linalg.inv(to_pixels) @ matrix @ to_pixels)


class Drift:
    """The camera's shift since the table's corners were marked."""

    def __init__(self, small: Picture, marked: bytes) -> None:
        first = Landmarks.find(small)
        found = Landmarks.decode(marked).shift_to(first)
        self.shift = found if found is not None and distance(found, np.eye(3)) > 1 / WIDTH else np.eye(3)
        self._keys = [(first, self.shift)]
        """The first picture, against which errors do not add up, and a later one for when it fails."""

    def measure(self, small: Picture) -> Array | None:
        """The shift as it now seems to be; None when that cannot be told."""
        now = self._latest = Landmarks.find(small)
        for key, shift in self._keys:
            if (step := key.shift_to(now)) is not None:
                return np.asarray(step @ shift)
        return None

    def start_afresh(self) -> None:
        """Measure from the picture last measured, when earlier ones show too little of today's table."""
        self._keys[1:] = [(self._latest, self.shift)]


def distance(one: Array, other: Array) -> float:
    """How far apart two shifts put a corner of the picture at most, in its fractions."""
    return max(map(math.dist, carried(WHOLE, one), carried(WHOLE, other)))


def _fit(old: Array, new: Array) -> Array | None:
    rigid, agreeing = cv2.estimateAffinePartial2D(old, new, ransacReprojThreshold=1.5)
    if rigid is None:
        return None
    matrix, held = np.vstack([rigid, [0, 0, 1]]), old[agreeing.ravel() > 0]
    slanted, agreeing = cv2.findHomography(old, new, cv2.RANSAC, 1.5)
    if slanted is not None and agreeing.sum() > max(1.15 * len(held), 3 * LEAST_AGREEING):
        wider = old[agreeing.ravel() > 0]
        if cv2.contourArea(cv2.convexHull(wider)) > WIDE_COVER * WIDTH**2 / 2:
            matrix, held = slanted, wider
    spread = math.hypot(*held.std(axis=0)) / WIDTH if len(held) else 0
    return matrix if len(held) >= max(LEAST_AGREEING, 0.4 * len(old)) and spread >= LEAST_SPREAD else None
