"""Proposes poses by a Hough transform: each matched feature votes for a face and a pose.

A gathering is the votes that fall in one bin. A card may lie wherever one is heavy enough.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from vision.cards.faces import LearntFace
from vision.cards.flat import Array, Pose, rigid
from vision.cards.index import Matches

ANGLE_BINS = 8
PLACE_BIN = 0.4
"""Card lengths. One feature places a card's centre to about a fifth of its length."""
LEAST_BIN_WEIGHT = 0.7
"""The summed weight of a gathering that is worth a look."""
SLACK = 0.035
"""Card lengths by which a feature may miss its place."""
SEEDS = 10
"""The best matches of a gathering, whose pairs are each tried as its pose."""
STIFFNESS = np.diag([0, 0, 0, 0, 0.02, 0.02, 0.01, 0.01])
"""Holds back stretch and perspective, which a few features close together cannot tell."""
RIGID = STIFFNESS * 1e4

FIRST, SECOND = np.triu_indices(SEEDS, 1)


class Votes:
    """Yields a face's number and two poses for each gathering of votes, the heaviest first.

    The first pose allows for a slanted view, and the second keeps the card's shape.
    """

    def __init__(
        self,
        matches: Matches,
        faces: Sequence[LearntFace],
        unexplained: Array,
        fewest: int,
        most_empty_bins: int,
    ) -> None:
        """`unexplained` marks the picture's features. Clear them meanwhile, and their votes are withdrawn."""
        self._matches = matches
        self._faces = faces
        self._unexplained = unexplained
        self._most_empty_bins = most_empty_bins
        self._fewest = fewest
        self._unspent = np.ones(len(matches.face), bool)
        self._starts = np.searchsorted(matches.face, np.arange(len(faces) + 1))

    def __iter__(self) -> Iterator[tuple[int, tuple[Pose, Pose]]]:
        voters, bins = _bin_votes(self._matches)
        empty_bins = 0
        while empty_bins < self._most_empty_bins:
            live = (self._unspent & self._unexplained[self._matches.feature])[voters]
            voters, bins = voters[live], bins[live]
            weights = np.bincount(bins, self._matches.weight[voters])
            open_bins = (weights >= LEAST_BIN_WEIGHT) & (np.bincount(bins) >= self._fewest)
            numbers, found = np.flatnonzero(open_bins), None
            for number in numbers[np.argsort(-weights[numbers])[: self._most_empty_bins - empty_bins]]:
                start, end = np.searchsorted(bins, (number, number + 1))
                # A bin that gives a pose stays open, since copies of a face in a fan vote together.
                if found := self._pose(voters[start:end]):
                    break
                open_bins[number] = False
                empty_bins += 1
            if not found:
                return
            voters, bins = voters[open_bins[bins]], bins[open_bins[bins]]
            yield found

    def _pose(self, members: Array) -> tuple[int, tuple[Pose, Pose]] | None:
        matches = self._matches
        members = members[np.argsort(-matches.weight[members], kind="stable")]
        seen, taught, turns = matches.seen[members], matches.taught[members], matches.turn[members]
        paired = len(members) > SECOND
        first, second = FIRST[paired], SECOND[paired]
        tried = (seen[first] - seen[second]) / (taught[first] - taught[second] + 1e-6)
        likely = np.abs(tried / turns[first] - 1) < 0.4
        if not likely.any():
            return None
        first, tried = first[likely], tried[likely]
        origins = seen[first] - tried * taught[first]
        fits = np.abs((seen - origins[:, None]) / tried[:, None] - taught) < SLACK
        best = np.argmax(fits @ matches.weight[members])
        agreed = members[fits[best]]
        if (
            len(set(matches.feature[agreed].tolist())) < self._fewest
            or matches.weight[agreed].sum() < LEAST_BIN_WEIGHT
        ):
            return None
        self._unspent[agreed] = False
        number = int(matches.face[members[0]])
        bent, stiff = self._grown(number, agreed, complex(origins[best]), complex(tried[best]))
        to_lengths = self._faces[number].to_lengths
        return number, (bent @ to_lengths, stiff @ to_lengths)

    def _grown(self, number: int, agreed: Array, origin: complex, turn: complex) -> tuple[Pose, Pose]:
        """Bend a rigid pose to take in the face's other matches, as a slanted card needs."""
        matches = self._matches
        everyone = np.arange(self._starts[number], self._starts[number + 1])
        everyone = everyone[np.abs(matches.turn[everyone] / turn - 1) < 0.6]
        seen, taught = (matches.seen[everyone] - origin) / turn, matches.taught[everyone]
        for _ in range(4):
            bend = _homography(matches.taught[agreed], (matches.seen[agreed] - origin) / turn)
            x, y, w = bend[:, :1] * taught.real + bend[:, 1:2] * taught.imag + bend[:, 2:]
            wider = everyone[np.abs(x + 1j * y - seen * w) < SLACK * w]
            if len(wider) <= len(agreed):
                break
            agreed = wider
        self._unspent[agreed] = False
        stiff = _homography(matches.taught[agreed], (matches.seen[agreed] - origin) / turn, RIGID)
        return rigid(origin, turn) @ bend, rigid(origin, turn) @ stiff


def _bin_votes(matches: Matches) -> tuple[Array, Array]:
    """Sort the votes into overlapping bins, sixteen for each: the match and the bin's number."""
    centres = matches.seen - matches.turn * matches.taught
    octaves = np.floor(np.log2(np.abs(matches.turn))[:, None] + (-0.5, 0.5))
    bins = PLACE_BIN * 2 ** (octaves + 0.5)
    columns = np.floor(centres.real[:, None, None] / bins[:, :, None] + (-0.5, 0.5)).astype(np.int64) % 1024
    rows = np.floor(centres.imag[:, None, None] / bins[:, :, None] + (-0.5, 0.5)).astype(np.int64) % 1024
    angles = np.floor(np.angle(matches.turn)[:, None] / (2 * np.pi) * ANGLE_BINS + (-0.5, 0.5)) % ANGLE_BINS
    places = (octaves.astype(np.int64)[:, :, None, None] * 1024 + columns[..., None]) * 1024 + rows[
        :, :, None
    ]
    kinds = matches.face[:, None] * ANGLE_BINS + angles.astype(np.int64)
    keys = ((kinds << 25)[:, :, None] + places.reshape(-1, 1, 8)).ravel()
    order = np.argsort(keys)
    return order // 16, np.cumsum(np.diff(keys[order], prepend=-1) != 0)


def _homography(taught: Array, seen: Array, stiffness: Array = STIFFNESS) -> Pose:
    """The least-squares homography between two sets of places that nearly coincide."""
    one, towards = np.ones_like(taught), -seen
    linear = one, 1j * one, taught, 1j * taught, taught.conj(), 1j * taught.conj()
    terms = np.array([*linear, towards * taught.real, towards * taught.imag])
    normal = (terms @ terms.conj().T).real + stiffness + 1e-6 * np.eye(8)
    x, y, size, angle, stretch, shear, p, q = np.linalg.solve(normal, (terms.conj() @ (seen - taught)).real)
    return np.array(
        [[1 + size + stretch, shear - angle, x], [shear + angle, 1 + size - stretch, y], [p, q, 1]]
    )
