"""Looks at every frame a little, and at a settled change closely."""

import math
from collections.abc import Callable

from vision.cards import Recogniser
from vision.facts import BACK, Picture
from vision.layout import Layout
from vision.view import Activity, Advice, Lying, TableView
from vision.watching.advice import BLIND, highlights
from vision.watching.changes import SETTLING
from vision.watching.gauge import Gauge
from vision.watching.lookout import Lookout
from vision.watching.plane import Flat, Plane
from vision.watching.pool import Pool
from vision.watching.shapes import bounds, box_round
from vision.watching.spread import Sighting
from vision.watching.survey import Survey

FIRST_WAIT = 2.0
"""Seconds that the first reading waits for arms to leave, before it reads round them."""
ADVICE_EVERY, FOCUS_EVERY = 1.0, 3.0
"""Seconds. Judging the focus needs a full-size picture, so it is done less often until it is wrong."""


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
        self._gauge, self._pool = Gauge(card_size), Pool(self._layout.pool)
        self.advice: tuple[str, ...] = ()
        self._lookout: Lookout | None = None
        """Made from the first frame that has light."""
        self._survey: Survey | None = None
        """Made once the table has been still."""
        self._began = self._advised = self._focus_checked = -math.inf

    def see(self, at: float, small: Picture, full: Callable[[], Picture]) -> TableView | None:
        """What lies on the table now; None until it has once been read whole."""
        lookout, survey = self._lookout, self._survey
        if lookout is None:
            self._begin(at, small)
            return None
        lookout.follow(at, small)
        lying = len(survey.spread.lying) if survey else 0
        if survey:
            read = not lookout.blind and survey.follow(at, full)
        elif survey := self._read_first(at, lookout, full):
            read = True
        else:
            return None
        # A card that had to keep still first is listed some frames after it was read.
        ms = survey.ms if read or len(survey.spread.lying) > lying else 0.0
        # A move goes out first; the next frame is soon enough for the rest.
        if not read:
            self._advise(at, lookout, survey, full)
        if not lookout.blind:
            self._pool.follow(at, lookout.changes, lookout.arms.cover, survey.flat, None if read else full)
        return self._view(at, lookout, survey, ms)

    def plane(self, picture: Picture) -> Plane:
        """Where the table now lies in the camera's picture."""
        if self._survey:
            return self._survey.flat.plane
        return self._lookout.plane if self._lookout else Plane.marked(self._layout, picture)

    def look_of(self, card_id: int) -> Picture | None:
        """That card, straightened, as it was when read."""
        lying = self._survey.spread.lying if self._survey else []
        return next((seen.look for seen in lying if seen.id == card_id), None)

    def read_whole(self, at: float, picture: Picture) -> tuple[Lying, ...]:
        """Read the whole table afresh, leaving what is being watched alone. The ids are all 0."""
        flat = self.plane(picture).at_scale_of(picture)
        length = self._gauge.measured and self._gauge.measured * flat.width
        cards = self._recogniser.read(flat.draw(picture), None, length)
        return tuple(_lying(Sighting(card, picture, since=at), flat) for card in cards)

    def _begin(self, at: float, small: Picture) -> None:
        if highlights(small) < BLIND:
            self.advice = (str(Advice.DARK),)
        else:
            self._lookout, self._began, self.advice = Lookout(at, small, self._layout), at, ()

    def _read_first(self, at: float, lookout: Lookout, full: Callable[[], Picture]) -> Survey | None:
        restless = lookout.changes.still_for(at, lookout.changes.sight) < SETTLING
        if lookout.blind or (restless and at - self._began < FIRST_WAIT):
            return None
        picture = full()
        width = lookout.plane.at_scale_of(picture).width
        self._survey = Survey(self._recogniser, lookout, width, self._gauge, self._run)
        self._survey.read_everything(at, picture)
        return self._survey

    def _advise(self, at: float, lookout: Lookout, survey: Survey, full: Callable[[], Picture]) -> None:
        if at - self._advised < ADVICE_EVERY:
            return
        in_view = [seen.card for seen in survey.spread.lying if not seen.hidden]
        focus_due = at - self._focus_checked >= FOCUS_EVERY or Advice.BLURRED in self.advice
        if in_view and focus_due and lookout.changes.calm and not lookout.blind:
            card, self._focus_checked = in_view[int(at) % len(in_view)], at
            survey.adviser.note_focus(survey.flat.patch(full(), box_round(card.corners, 6)).picture)
        length, measured = self._gauge.likely * survey.flat.width, self._gauge.measured is not None
        self.advice, self._advised = survey.adviser.advise(lookout.miniature, length, measured), at

    def _view(self, at: float, lookout: Lookout, survey: Survey, ms: float) -> TableView:
        flat, parts = survey.flat, [part for part in lookout.changes.parts if part.solid]
        held = [flat.in_units(seen.card.corners) for seen in survey.spread.held if seen.card.face != BACK]
        if not all(lookout.is_arm(part, self._gauge.likely) for part in parts):
            activity = Activity.READING
        else:
            activity = Activity.HAND if parts or held else Activity.WATCHING
        return TableView(
            at=at,
            cards=tuple(_lying(seen, flat) for seen in survey.spread.lying),
            activity=activity,
            unsettled=(*(bounds(part.where) for part in parts), *held),
            aspect=flat.plane.aspect,
            ms=ms,
            pool=self._pool.count,
            advice=self.advice,
            camera_moved=lookout.camera_moved,
            card_size=self._gauge.measured,
            aspect_measured=survey.aspect is not None,
            run=self._run,
        )


def _lying(seen: Sighting, flat: Flat) -> Lying:
    card, corners = seen.card, flat.in_units(seen.card.corners)
    return Lying(seen.id or 0, card.face, card.sure, corners, seen.since, card.others, seen.reach)
