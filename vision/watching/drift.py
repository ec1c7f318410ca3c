"""Measures how far a camera has been moved, by laying the edges of one picture on those of another.

Matching features fails at a card table: a plain cloth has none, and a patterned one repeats them.
"""

import math
import struct
import zlib
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.facts import Picture
from vision.layout import WHOLE
from vision.watching.plane import transformed_quad
from vision.watching.shapes import Array

WIDTH = 320
"""Pixels. Landmarks are always of this size, so that they hold for any stream of one camera."""
FAINT = 0.03
"""Log brightness. Edges count for no more above this, so that wood grain has a say beside a card."""
TILE = 20
"""Pixels. Agreement is judged tile by tile, since cards and arms come and go."""
PLAIN, ALIKE = 0.15, 0.6
"""The spread of edges below which a tile shows only noise, and the correlation of one that agrees."""
LEAST_TILES = 5
LEAST_SPREAD = 0.07
"""Picture widths, as a standard deviation. Tiles that lie closer may be one fan that was slid."""
MANY_TILES = 60
"""Nearly half the picture: enough to show a change of slant as well as a shift."""
ENOUGH_EDGES = 0.4
"""The share of tiles with edges in a picture that would be known again if the camera had stayed."""
TURNS = (0, -1, 1, -2, 2, -3, 3, -4.5, 4.5)
"""Degrees by which a bump may have turned the camera."""
CLEAR_PEAK = 0.4
"""A phase correlation so strong that no other turn need be tried."""
FURTHEST = 40
"""Pixels, or an eighth of the picture. A camera that has moved further needs a new set-up."""
RIVALS = 6
BORDER = 7
"""Pixels in which the picture's own border distorts the edges."""
TALLEST = 4 * WIDTH


@dataclass(frozen=True, slots=True)
class Landmarks:
    """A small map of a picture's edges. Comparing two shows how the camera moved between them."""

    edges: Array

    @classmethod
    def find(cls, picture: Picture) -> "Landmarks":
        size = WIDTH, min(max(round(WIDTH * picture.shape[0] / picture.shape[1]), TILE), TALLEST)
        grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)
        level = cv2.log(grey.astype(np.float32) + np.float32(0.25 * grey.mean() + 4))
        detail = cv2.GaussianBlur(level, (0, 0), 0.9) - cv2.GaussianBlur(level, (0, 0), 2.5)
        return cls(np.tanh(detail / np.float32(FAINT)))

    def encode(self) -> bytes:
        """Only which way each clear edge goes is kept: no brightness, colour or fine detail."""
        signs = np.rint(self.edges * 1.4).astype(np.int8)
        return struct.pack("<H", len(signs)) + zlib.compress(signs.tobytes())

    @classmethod
    def decode(cls, stored: bytes) -> "Landmarks | None":
        try:
            (rows,) = struct.unpack_from("<H", stored)
            signs = np.frombuffer(zlib.decompressobj().decompress(stored[2:], WIDTH * TALLEST), np.int8)
            return cls(cv2.GaussianBlur(signs.reshape(rows, WIDTH).astype(np.float32), (3, 3), 0.6))
        except (struct.error, zlib.error, ValueError, cv2.error):
            return None

    @classmethod
    def flipped(cls, stored: bytes) -> bytes:
        """Stored landmarks, as they are once the picture is flipped left to right."""
        marked = cls.decode(stored)
        return cls(marked.edges[:, ::-1]).encode() if marked else b""

    @property
    def has_enough_edges(self) -> bool:
        return bool((_tiles(self.edges).std(axis=2) > PLAIN).mean() > ENOUGH_EDGES)

    def shift_to(self, now: "Landmarks") -> Array | None:
        """How the picture has moved since, in its own fractions; None when the landmarks cannot tell."""
        if self.edges.shape != now.edges.shape:
            return None
        matrix = self._refined(now, self._rough_shift(now), cv2.MOTION_EUCLIDEAN)
        # A checked cloth may have been laid a check or two out, which shows only once the turn is right.
        if len(steps := _likely_steps(self.edges, now.put_back(matrix))) > 1 or steps[0][:2] != (0, 0):
            stepped = (matrix @ np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]) for x, y, _ in steps)
            rivals = [matrix, *(self._refined(now, each, cv2.MOTION_EUCLIDEAN) for each in stepped)]
            matrix = min(rivals, key=lambda each: self._misfit(now, each))
        agreeing = self._agreeing(now, matrix)
        places = np.argwhere(agreeing) * TILE / WIDTH
        if len(places) < LEAST_TILES or math.hypot(*places.std(axis=0)) < LEAST_SPREAD:
            return None
        motion = cv2.MOTION_HOMOGRAPHY if len(places) >= MANY_TILES else cv2.MOTION_EUCLIDEAN
        matrix = self._refined(now, matrix, motion, agreeing)
        to_pixels = np.array([[WIDTH, 0, -0.5], [0, len(self.edges), -0.5], [0, 0, 1]])
        shift = np.asarray(np.linalg.inv(to_pixels) @ matrix @ to_pixels)
        # One straight edge and nothing else can slide any distance along itself.
        return shift if distance(shift, np.eye(3)) < 1.2 * FURTHEST / WIDTH else None

    def put_back(self, matrix: Array) -> Array:
        return _warped(self.edges, matrix, cv2.WARP_INVERSE_MAP)

    def _rough_shift(self, now: "Landmarks") -> Array:
        best, matrix = -math.inf, np.eye(3)
        for turn in TURNS:
            turning = np.vstack(
                [cv2.getRotationMatrix2D((WIDTH / 2, len(self.edges) / 2), turn, 1), [0, 0, 1]]
            )
            x, y, peak = _likely_steps(_warped(self.edges, turning), now.edges)[0]
            if peak > best:
                best, matrix = peak, np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]) @ turning
            if peak > CLEAR_PEAK:
                break
        return matrix

    def _refined(self, now: "Landmarks", matrix: Array, motion: int, tiles: Array | None = None) -> Array:
        """Fit it exactly: by those tiles alone, and away from the border, if some are given."""
        rows = len(self.edges)
        mask = _inside(rows, 2)
        if tiles is not None:
            chosen = np.zeros_like(mask)
            chosen[: len(tiles) * TILE] = tiles.repeat(TILE, 0).repeat(TILE, 1)
            mask = _warped(chosen * _inside(rows, BORDER), matrix) * _inside(rows, BORDER)
        start = (matrix if motion == cv2.MOTION_HOMOGRAPHY else matrix[:2]).astype(np.float32)
        until = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 5e-4
        try:
            found = cv2.findTransformECC(
                self.edges, now.edges, start, motion, until, mask.astype(np.uint8), 3
            )[1]
        except cv2.error:
            # It raises when the pictures have too little in common.
            return matrix
        return np.vstack([found, [0, 0, 1]])[:3]

    def _misfit(self, now: "Landmarks", matrix: Array) -> float:
        inside = _inside(len(self.edges), BORDER)
        shared = inside * _warped(inside, matrix, cv2.WARP_INVERSE_MAP)
        return float(((self.edges - now.put_back(matrix)) ** 2 * shared).sum() / (shared.sum() + 1))

    def _agreeing(self, now: "Landmarks", matrix: Array) -> Array:
        one, other = _tiles(self.edges), _tiles(now.put_back(matrix))
        likeness = (one * other).sum(axis=2) / np.sqrt((one**2).sum(axis=2) * (other**2).sum(axis=2) + 1e-6)
        return np.asarray((one.std(axis=2) > PLAIN) & (likeness > ALIKE))


def distance(one: Array, other: Array) -> float:
    """How far apart two shifts put a corner of the picture at most, in its fractions."""
    return max(map(math.dist, transformed_quad(WHOLE, one), transformed_quad(WHOLE, other)))


def _tiles(edges: Array) -> Array:
    rows, columns = len(edges) // TILE, WIDTH // TILE
    return edges[: rows * TILE].reshape(rows, TILE, columns, TILE).swapaxes(1, 2).reshape(rows, columns, -1)


def _likely_steps(one: Array, other: Array) -> list[tuple[int, int, float]]:
    """Across, down and strength of the best few peaks of their phase correlation, the best first."""
    window = cv2.blur(_inside(len(one), 3), (5, 5))
    spectra = [cv2.dft(edges * window, flags=cv2.DFT_COMPLEX_OUTPUT) for edges in (other, one)]
    cross = cv2.mulSpectrums(spectra[0], spectra[1], 0, conjB=True)
    cross = cross / (cv2.magnitude(cross[..., 0], cross[..., 1])[..., None] + 1e-3)
    surface = cv2.idft(cross, flags=cv2.DFT_REAL_OUTPUT | cv2.DFT_SCALE)
    offsets = np.arange(-FURTHEST, FURTHEST + 1)
    near = 4 * cv2.GaussianBlur(surface[np.ix_(offsets % len(one), offsets)], (3, 3), 0)
    peaks = np.argwhere(
        (near == cv2.dilate(near, np.ones((5, 5)))) & (near >= min(near.max(), near.max() / 2))
    )
    steps = [(int(offsets[x]), int(offsets[y]), float(near[y, x])) for y, x in peaks]
    return sorted(steps, key=lambda step: -step[2])[:RIVALS]


def _warped(edges: Array, matrix: Array, flags: int = 0) -> Array:
    return cv2.warpPerspective(edges, matrix, (WIDTH, len(edges)), flags=cv2.INTER_LINEAR | flags)


@cache
def _inside(rows: int, border: int) -> Array:
    return np.pad(np.ones((rows - 2 * border, WIDTH - 2 * border), np.float32), border)
