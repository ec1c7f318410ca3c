"""Decides when to look closely and where, and keeps the cards that were found."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from vision.cards import Recogniser
from vision.facts import Box, Picture
from vision.watching.advice import Adviser, glare
from vision.watching.changes import SETTLING, Change
from vision.watching.gauge import Gauge
from vision.watching.lookout import Lookout
from vision.watching.plane import Flat
from vision.watching.reading import Reading
from vision.watching.shapes import Mask, area, blobs, grown, share
from vision.watching.spread import Sighting, Spread

ALL_COVERED, COVERED_FOR = 0.5, 4.0
"""When this share of the table seems an arm for so many seconds, it is another view or another cloth."""
OTHER_LIGHT = 1.8
"""Times brighter or dimmer: enough to change what can be read."""
LINGERING = 2.0
"""Seconds between readings of an arm or a held fan that only shifts about."""
FURNITURE = 12.0
"""Seconds without motion after which a thing at the edge is a mug or a heap of counters, and no arm."""
REVIEW_EVERY = 0.19
"""Seconds between looks at cards that may be in a hand."""
CLUSTER, LEAST_CLUSTER = 6, 8
"""Glance pixels: how near new edges must be to be read together, and how many make that worth while."""


class Survey:
    def __init__(
        self, recogniser: Recogniser, lookout: Lookout, width: int, gauge: Gauge, first_id: int
    ) -> None:
        self._recogniser, self._lookout, self._width, self._gauge = recogniser, lookout, width, gauge
        self._changes, self._arms = lookout.changes, lookout.arms
        self.spread = Spread(first_id)
        self.adviser = Adviser()
        self.ms = 0.0
        """The CPU time of the last reading, without that of a camera's decoding threads."""
        self.aspect: float | None = None
        """The table's, once cards have corrected it."""
        self._read_in = np.zeros(self._changes.sight.shape)
        """For each place, how dim the light was when it was last read."""
        self._last_read = self._reviewed = self._tidied = 0.0

    @property
    def flat(self) -> Flat:
        plane = self._lookout.plane
        return Flat(replace(plane, aspect=self.aspect or plane.aspect), self._width)

    def read_everything(self, at: float, picture: Picture) -> None:
        started = time.thread_time()
        restless = grown(self._changes.stirred > at - SETTLING, 4)
        self._arms.remember_bare(~restless)
        self._read(at, picture, ~restless, [(0, 0, self.flat.width, self.flat.height)])
        self._changes.doubt(at, restless)
        self.ms = (time.thread_time() - started) * 1000

    def follow(self, at: float, full: Callable[[], Picture]) -> bool:
        """Read whatever has settled, and say whether that took a close look."""
        due = at - self._last_read >= LINGERING
        ready = [part for part in self._changes.parts if part.ready]
        ready = [part for part in ready if due or not self._arms.lingers_at(part.where)]
        read = bool(ready) and self._take_in(at, ready, full)
        if not ready and self._changes.calm:
            self._doubt_what_was_dim(at)
            self._recover_if_lost(at)
        if at - self._tidied >= FURNITURE / 4:
            self._tidied = at
            self._accept_furniture(at)
        if not read and self.spread.held and at - self._reviewed >= REVIEW_EVERY:
            self._review_held(at, full())
        return read

    def _take_in(self, at: float, ready: list[Change], full: Callable[[], Picture]) -> bool:
        started = time.thread_time()
        settled = np.logical_or.reduce([part.where for part in ready])
        # Where an arm has gone and left the table as it was, there is nothing to search for.
        fresh = self._arms.strange[1] | self._changes.doubted
        edges = np.logical_or.reduce([part.edges & part.solid for part in ready]) & fresh
        # A pool of light may join places that lie far apart, so each cluster of edges has its own box.
        clusters = (blob & edges for blob in blobs(grown(edges, CLUSTER)))
        boxes = [self.flat.box_of(cluster) for cluster in clusters if area(cluster) >= LEAST_CLUSTER]
        doubtful = self._ground(seen for seen in self.spread.sightings if seen.hidden or not seen.card.sure)
        if boxes or (settled & (self._arms.cover | doubtful)).any():
            self._read(at, full(), settled, boxes)
            self.ms = (time.thread_time() - started) * 1000
            return True
        self._changes.clear_doubts(settled)
        self._changes.accept(settled)
        self._arms.remember_bare(settled)
        return False

    def _read(self, at: float, picture: Picture, settled: Mask, boxes: list[Box]) -> None:
        changes, gain = self._changes, self._lookout.exposure.gain
        unreadable = glare(self._lookout.miniature) | ~changes.sight
        if gain > OTHER_LIGHT and not self._arms.passed_over(settled):
            unreadable[:] = True
        unsettled = changes.pending & ~settled
        changes.clear_doubts(settled)
        cover = self._reading(at, picture).carry_out(settled, boxes, unreadable)
        # An arm in motion may leave without a trace, and then nothing would be read to uncover its place.
        self._arms.note_cover(cover & (~unsettled | self._arms.cover))
        changes.accept(settled)
        self._arms.remember_bare(~cover & ~unsettled)
        self._read_in[settled], self._last_read = gain, at
        self._lay(at, [seen for seen in self.spread.held if not seen.patience])
        self._arms.remember_cloth(~cover & ~unsettled & ~grown(self._ground(self.spread.sightings), 3))
        if boxes and not self.spread.sightings:
            self.adviser.note_focus(self.flat.patch(picture, boxes[0]).picture)

    def _review_held(self, at: float, picture: Picture) -> None:
        self._reviewed = at
        self._reading(at, picture).review_held()
        kept_still = [seen for seen in self.spread.held if seen.has_kept_still(at)]
        # With no wait, nothing has just confirmed it, and the hand may have taken it away.
        if lying := [
            seen for seen in kept_still if seen.patience or not self._changes.touch(self._ground([seen]))
        ]:
            self._lay(at, lying)
            self._arms.remember_bare(self._ground(lying))

    def _reading(self, at: float, picture: Picture) -> Reading:
        return Reading(at, picture, self.flat, self._recogniser, self._gauge, self.spread, self._lookout)

    def _lay(self, at: float, sightings: list[Sighting]) -> None:
        for seen in sightings:
            self.spread.lay(seen, at)
            if seen.patience:
                self._arms.doubt_cloth(self._ground([seen]))
        before = self.flat
        self._gauge.learn((seen.card for seen in sightings), before)
        if aspect := self._gauge.better_aspect(before):
            self.aspect = aspect
            for seen in self.spread.sightings:
                seen.card = replace(
                    seen.card, corners=self.flat.in_pixels(before.in_units(seen.card.corners))
                )
            self._gauge.doubt()
            self._gauge.learn((seen.card for seen in self.spread.lying), self.flat)

    def _doubt_what_was_dim(self, at: float) -> None:
        if (dim := self._read_in > OTHER_LIGHT * self._lookout.exposure.gain).any():
            self._read_in[dim] = 0
            self._changes.doubt(at, dim)

    def _accept_furniture(self, at: float) -> None:
        in_doubt = self._ground(seen for seen in self.spread.sightings if seen.hidden or seen.id is None)
        for blob in blobs(self._arms.cover):
            still = self._changes.still_for(at, blob) > FURNITURE and not self._changes.touch(blob)
            if still and not (blob & in_doubt).any():
                self._arms.remember_bare(blob)

    def _recover_if_lost(self, at: float) -> None:
        everywhere = np.ones_like(self._arms.cover)
        if at - self._last_read > COVERED_FOR and share(self._arms.cover, everywhere) > ALL_COVERED:
            self._lookout.lost = True
            self._arms.remember_bare(everywhere)
            self._changes.doubt(at, everywhere)
            self._gauge.doubt()

    def _ground(self, sightings: Iterable[Sighting]) -> Mask:
        return self.flat.ground((seen.card for seen in sightings), self._changes.sight)
