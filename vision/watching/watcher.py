"""Looks at every frame a little, and at a settled change closely."""

import math
import time
from collections.abc import Callable

import numpy as np

from vision.cards import Recogniser
from vision.facts import Box, Picture
from vision.layout import Layout
from vision.view import Activity, Advice, Lying, TableView
from vision.watching import advice, glance
from vision.watching.changes import SETTLING, Change
from vision.watching.lookout import Lookout
from vision.watching.plane import Plane
from vision.watching.pool import Pool
from vision.watching.reading import Reading
from vision.watching.shapes import Array, Mask, area, blobs, box_of, box_round, corners_of, filled, grown
from vision.watching.spread import CardSize, Sighting, Spread

FIRST_WAIT = 2.0
"""Seconds that the first reading waits for arms to leave, before it reads round them."""
ADVICE_EVERY, FOCUS_EVERY = 1.0, 3.0
"""Seconds. Judging the focus needs a full-size picture, so it is done less often until it is wrong."""
ALL_COVERED, COVERED_FOR = 0.5, 4.0
"""When this share of the table seems an arm for so many seconds, it is another view or another cloth."""
OTHER_LIGHT = 1.8
"""Times brighter or dimmer: enough to change what can be read."""


class Watcher:
    """Give `see` every frame. `card_size` is a card's long side over the table's width, if known."""

    def __init__(
        self,
        recogniser: Recogniser,
        layout: Layout | None = None,
        card_size: float | None = None,
        first_id: int = 1,
    ) -> None:
        self._recogniser, self._layout, self._run = recogniser, layout or Layout(), first_id
        self._size, self._spread, self._pool = CardSize(card_size), Spread(first_id), Pool(self._layout.pool)
        self._adviser = advice.Adviser()
        self._advised = self._focus_checked = -math.inf
        self.advice: tuple[str, ...] = ()
        self._lookout: Lookout | None = None
        self._began = 0.0
        self._width = 0
        """Of the flat table at full size; 0 until the first reading."""
        self._cover: Mask = np.zeros((1, 1), np.bool_)
        """What arms and held cards covered at the last reading."""
        self._read_in: Array = np.zeros((1, 1))
        """For each place, how dim the light was when it was last read."""
        self._last_read = -math.inf

    def see(self, at: float, small: Picture, full: Callable[[], Picture]) -> TableView | None:
        """What lies on the table now; None until it has once been read whole."""
        started, lookout = time.process_time(), self._lookout
        if lookout is None:
            self._begin(at, small)
            return None
        lookout.follow(at, small)
        if at - self._advised >= ADVICE_EVERY and not any(part.ready for part in lookout.changes.parts):
            self._advise(at, lookout, full)
        if lookout.blind:
            return self._view(at, lookout, 0.0) if self._width else None
        read = self._read_changes(at, lookout, full) if self._width else self._read_first(at, lookout, full)
        if not self._width:
            return None
        self._lay_what_kept_still(at, lookout)
        ms = (time.process_time() - started) * 1000 if read else 0.0
        self._pool.follow(lookout.changes, self._cover)
        if not read:
            self._pool.count_if_due(lookout.plane, self._width, full)
            self._recover_if_lost(at, lookout)
        return self._view(at, lookout, ms)

    def plane(self, picture: Picture) -> Plane:
        """Where the table now lies in the camera's picture."""
        return self._lookout.plane if self._lookout else Plane.marked(self._layout.corners, picture)

    def look_of(self, card_id: int) -> Picture | None:
        """That card, straightened, as it was when read."""
        return next((seen.look for seen in self._spread.sightings if seen.id == card_id), None)

    def read_whole(self, at: float, picture: Picture) -> tuple[Lying, ...]:
        """Read the whole table afresh, leaving what is being watched alone. The ids are all 0."""
        plane = self.plane(picture)
        width = plane.natural_width(picture)
        length = self._size.measured and self._size.measured * width
        cards = self._recogniser.read(plane.flatten(picture, width), None, length)
        return tuple(_lying(Sighting(card, picture, since=at), plane, width) for card in cards)

    def _begin(self, at: float, small: Picture) -> None:
        if advice.highlights(small) < advice.BLIND:
            self.advice = (str(Advice.DARK),)
        else:
            self._lookout, self._began = Lookout(at, small, self._layout), at

    def _read_first(self, at: float, lookout: Lookout, full: Callable[[], Picture]) -> bool:
        changes = lookout.changes
        if changes.still_for(at, changes.sight) < SETTLING and at - self._began < FIRST_WAIT:
            return False
        picture = full()
        self._width = lookout.plane.natural_width(picture)
        self._read_in = np.zeros(changes.sight.shape)
        restless = grown(changes.stirred > at - SETTLING, 4)
        lookout.arms.remember_bare(~restless)
        self._read(at, lookout, picture, ~restless, [lookout.plane.whole(self._width)])
        changes.doubt(at, restless)
        return True

    def _read_changes(self, at: float, lookout: Lookout, full: Callable[[], Picture]) -> bool:
        changes = lookout.changes
        ready = [part for part in changes.parts if part.ready]
        if not ready:
            if changes.calm and (dim := self._read_in > OTHER_LIGHT * lookout.exposure.gain).any():
                self._read_in[dim] = 0
                changes.doubt(at, dim)
            return False
        settled = np.logical_or.reduce([part.where for part in ready])
        boxes = [box for part in ready if part.solid for box in self._boxes(part)]
        doubtful = (seen for seen in self._spread.sightings if seen.hidden or not seen.card.sure)
        if not boxes and not (settled & (self._cover | self._ground(lookout, list(doubtful)))).any():
            changes.clear_doubts(settled)
            changes.accept(settled)
            lookout.arms.remember_bare(settled)
            return False
        self._read(at, lookout, full(), settled, boxes)
        return True

    def _boxes(self, part: Change) -> list[Box]:
        """Round each cluster of new edges: a pool of light may join places that lie far apart."""
        clusters = (blob & part.edges for blob in blobs(grown(part.edges, 6)))
        return [box_of(edges, self._width / glance.WIDTH) for edges in clusters if area(edges) >= 8]

    def _read(self, at: float, lookout: Lookout, picture: Picture, settled: Mask, boxes: list[Box]) -> None:
        changes, gain = lookout.changes, lookout.exposure.gain
        unreadable = advice.glare(lookout.miniature) | ~changes.sight
        if gain > OTHER_LIGHT and not lookout.arms.passed_over(settled):
            unreadable |= True
        before = set(self._spread.sightings)
        unsettled = changes.pending & ~settled
        changes.clear_doubts(settled)
        reading = Reading(
            at,
            picture,
            lookout.plane,
            self._width,
            self._recogniser,
            self._size,
            self._spread,
            changes,
            lookout.arms,
        )
        self._cover = reading.carry_out(settled, boxes, unreadable)
        changes.accept(settled)
        lookout.arms.remember_bare(~self._cover & ~unsettled)
        self._read_in[settled], self._last_read = gain, at
        new = [seen for seen in self._spread.sightings if seen not in before and not seen.patience]
        for seen in new:
            self._spread.lay(seen, at)
        self._size.learn([seen.length / self._width for seen in new if seen.card.sure])
        if boxes and not self._spread.sightings:
            self._adviser.note_focus(lookout.plane.patch(picture, self._width, boxes[0]).picture)

    def _lay_what_kept_still(self, at: float, lookout: Lookout) -> None:
        for seen in self._spread.sightings:
            if seen.id is None:
                ground = self._ground(lookout, [seen])
                if lookout.changes.still_for(at, ground) >= seen.patience and not lookout.changes.touch(
                    ground
                ):
                    self._spread.lay(seen, at)
                    self._size.learn([seen.length / self._width] if seen.card.sure else [])
                    self._cover = self._cover & ~ground
                    lookout.arms.remember_bare(ground)

    def _recover_if_lost(self, at: float, lookout: Lookout) -> None:
        if at - self._last_read > COVERED_FOR and area(self._cover) > ALL_COVERED * self._cover.size:
            lookout.lost, self._cover = True, np.zeros_like(self._cover)
            lookout.arms.remember_bare(~self._cover)
            lookout.changes.doubt(at, ~self._cover)
            self._size.doubt()

    def _advise(self, at: float, lookout: Lookout, full: Callable[[], Picture]) -> None:
        in_view = [seen for seen in self._spread.sightings if seen.id and not seen.hidden]
        focus_due = at - self._focus_checked >= FOCUS_EVERY or Advice.BLURRED in self.advice
        if in_view and focus_due and lookout.changes.calm:
            card, self._focus_checked = in_view[int(at) % len(in_view)].card, at
            self._adviser.note_focus(
                lookout.plane.patch(full(), self._width, box_round(card.corners, 6)).picture
            )
        length = self._size.likely * self._width
        self.advice = self._adviser.advise(lookout.miniature, length, self._size.measured is not None)
        self._advised = at

    def _ground(self, lookout: Lookout, sightings: list[Sighting]) -> Mask:
        quads = (seen.card.corners for seen in sightings)
        return filled(lookout.changes.sight.shape, quads, glance.WIDTH / self._width)

    def _view(self, at: float, lookout: Lookout, ms: float) -> TableView:
        plane, sightings = lookout.plane, self._spread.sightings
        parts = [part for part in lookout.changes.parts if part.solid]
        held = [plane.in_units(seen.card.corners, self._width) for seen in sightings if seen.id is None]
        if any(not (part.at_edge and part.moving) for part in parts):
            activity = Activity.READING
        else:
            activity = Activity.HAND if parts or held else Activity.WATCHING
        return TableView(
            at,
            tuple(_lying(seen, plane, self._width) for seen in sightings if seen.id is not None),
            activity,
            (*(plane.in_units(corners_of(box_of(part.where)), glance.WIDTH) for part in parts), *held),
            plane.aspect,
            ms,
            self._pool.count,
            self.advice,
            lookout.camera_moved,
            self._size.measured,
            self._run,
        )


def _lying(seen: Sighting, plane: Plane, width: int) -> Lying:
    card, corners = seen.card, plane.in_units(seen.card.corners, width)
    return Lying(seen.id or 0, card.face, card.sure, corners, seen.since, card.others, seen.reach)
