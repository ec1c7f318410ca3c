"""A table to be filmed. Each gesture adds to the film, which a camera then shows."""

import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from companion.demo.reel import Reel, ShotQueue
from companion.demo.scene import FRAMES_A_SECOND, DrawnArm, Light, Scene, Setting, Shot
from companion.demo.seats import chairs
from companion.demo.things import WIDTH, Kind, Point, Thing, bearing, beside, distance, middle
from vision.facts import Picture

if TYPE_CHECKING:
    from companion.demo.painter import Painter
    from hardware.camera import Camera, Frame

Faces = Mapping[str, Sequence[Path]]

REACH_SECONDS, ARM_SPEED = 0.25, 3600
"""The least time that a reach takes, and pixels a second after that: 0.45 s to the middle of the table."""
PUT_DOWN_SECONDS = 0.2
GRIP = 22
"""Pixels by which fingertips stop short of the middle of what they hold."""


@dataclass(frozen=True, slots=True)
class Errand:
    """One arm picks up `take` and puts down `put`. Any difference comes from, or goes to, the lap."""

    seat: int
    take: Sequence[Thing] = ()
    put: Sequence[Thing] = ()


class SimulatedTable:
    """`speed` is for `open_camera`: 1 is real time, and None is as fast as the frames are read."""

    def __init__(
        self, faces: Faces, players: int = 4, setting: Setting | None = None, speed: float | None = None
    ) -> None:
        self.faces, self.setting, self.speed = dict(faces), setting or Setting(), speed
        self.chairs = chairs(players)
        self.lying: tuple[Thing, ...] = ()
        self.light, self.corners = Light(), self.setting.corners
        self._arms: dict[int, DrawnArm] = {}
        self._film = ShotQueue(self._scene())
        self._seen = 0
        self._reel: Reel | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._reel:
            shutil.rmtree(self._reel.folder, ignore_errors=True)
            self._reel = None

    @property
    def card_size(self) -> float:
        """A card's long side over the table's width."""
        return self.setting.card_length / WIDTH

    @property
    def seconds(self) -> float:
        """The length of the film so far."""
        return self._film.end / FRAMES_A_SECOND

    def show(self, things: Sequence[Thing], rest: float = 1.0) -> None:
        """Have these things on the table and no others, with no arm."""
        self.lying = tuple(things)
        self.wait(rest)

    def lay(self, seat: int, things: Sequence[Thing], rest: float = 1.0) -> None:
        self.run(Errand(seat, put=things), rest=rest)

    def take(self, seat: int, things: Sequence[Thing], rest: float = 1.0) -> None:
        self.run(Errand(seat, take=things), rest=rest)

    def move(self, seat: int, things: Sequence[Thing], to: Sequence[Thing], rest: float = 1.0) -> None:
        self.run(Errand(seat, things, to), rest=rest)

    def sweep(self, seat: int | None = None, rest: float = 1.0) -> None:
        """One player gathers every card; or, with no seat, each gathers the nearest."""
        heaps: dict[int, list[Thing]] = {}
        for thing in self.lying:
            if thing.kind is Kind.CARD:
                heaps.setdefault(self.nearest(thing.place) if seat is None else seat, []).append(thing)
        self.run(*(Errand(each, take=heap) for each, heap in heaps.items()), rest=rest)

    def wave(self, seat: int, x: float, y: float, seconds: float = 0.5, rest: float = 1.0) -> None:
        """An empty hand goes to a place, stays a while and leaves."""
        self._reach({seat: (x, y)})
        self.wait(seconds)
        self._withdraw([], [], rest)

    def run(self, *errands: Errand, rest: float | None = 1.0) -> None:
        """Several arms at once. With `rest` None they stay where they end, ready for another errand."""
        self._reach({errand.seat: middle(errand.take) for errand in errands if errand.take})
        lying = list(self.lying)
        for errand in errands:
            for thing in errand.take:
                lying.remove(thing)
        self.lying = tuple(lying)
        if putting := [errand for errand in errands if errand.put]:
            waiting = [thing for errand in errands if not errand.put for thing in errand.take]
            start = [thing for errand in putting for thing in self._as_picked_up(errand)]
            end = [thing for errand in putting for thing in errand.put]
            self._reach({each.seat: middle(each.put) for each in putting}, start + waiting, end + waiting)
            self.lying += tuple(end)
            self._add(PUT_DOWN_SECONDS, self._scene(waiting))
        leaving = [errand for errand in errands if not errand.put]
        if leaving or rest is not None:
            start = [thing for errand in leaving for thing in errand.take]
            end = [self._in_lap(errand.seat, thing) for errand in leaving for thing in errand.take]
            self._withdraw(start, end, rest or 0.0)

    def wait(self, seconds: float) -> None:
        self._add(seconds, self._scene())
        self._publish(self._scene())

    def cut(self) -> None:
        """Drop what has been filmed so far, so that the film begins with the table as it is now."""
        self._film.shots.clear()
        self.wait(0)

    def nearest(self, place: Point) -> int:
        return min(range(len(self.chairs)), key=lambda seat: distance(self.chairs[seat].edge, place))

    def scenes(self) -> Iterator[tuple[float, Scene]]:
        """Each moment that has not been seen yet, with its time."""
        while self._seen < self._film.end:
            self._seen += 1
            yield (self._seen - 1) / FRAMES_A_SECOND, self._film.scene(self._seen - 1)

    def frames(self) -> Iterator["Frame"]:
        return (self.painter.frame(at, scene) for at, scene in self.scenes())

    def picture(self) -> Picture:
        return self.painter.frame(0.0, self._scene()).full()

    @cached_property
    def painter(self) -> "Painter":
        from companion.demo.painter import Painter

        return Painter(self.faces, self.setting)

    @property
    def open_camera(self) -> Callable[[], "Camera"]:
        """It can be sent to another process, and goes on showing what is added here."""
        if self._reel is None:
            self._reel = Reel(Path(tempfile.mkdtemp(prefix="companion-table-")))
            weakref.finalize(self, shutil.rmtree, self._reel.folder, ignore_errors=True)
            self.wait(0)
        return partial(_open_camera, self._reel, self.faces, self.setting, self.speed)

    @property
    def shown(self) -> bool:
        """Whether every gesture so far has been seen."""
        return self.seconds_ahead <= 0

    @property
    def seconds_ahead(self) -> float:
        """How much of the film has yet to be seen."""
        return (self._film.end - (self._reel.mark()[0] if self._reel else self._seen)) / FRAMES_A_SECOND

    def _scene(self, held: Sequence[Thing] = ()) -> Scene:
        return Scene(self.lying, tuple(held), tuple(self._arms.values()), self.light, self.corners)

    def _publish(self, last: Scene) -> None:
        """Let the camera have the film so far, and `last` to show when that runs out."""
        self._film.last = last
        if self._reel:
            self._film.wind_to(self._reel.mark()[0])
            self._reel.save(self._film)

    def _add(self, seconds: float, scene: Scene) -> None:
        if frames := round(seconds * FRAMES_A_SECOND):
            self._film.shots.append(Shot(frames, scene))

    def _reach(
        self, places: dict[int, Point], start: Sequence[Thing] = (), end: Sequence[Thing] = ()
    ) -> None:
        if not places:
            return
        for seat in places:
            chair = self.chairs[seat]
            self._arms.setdefault(seat, DrawnArm(seat, chair.shoulder, chair.lap))
        scene, furthest = self._scene(start), 0.0
        for seat, place in places.items():
            arm = self._arms[seat]
            fingertips = beside(place, 0, GRIP, bearing(arm.shoulder, place))
            furthest = max(furthest, distance(arm.fingertips, fingertips))
            self._arms[seat] = replace(arm, fingertips=fingertips, holding=bool(end))
        frames = round((REACH_SECONDS + furthest / ARM_SPEED) * FRAMES_A_SECOND)
        self._film.shots.append(Shot(frames, scene, tuple(end), tuple(self._arms.values())))

    def _withdraw(self, start: Sequence[Thing], end: Sequence[Thing], rest: float) -> None:
        self._reach({seat: self.chairs[seat].lap for seat in self._arms}, start, end)
        self._arms.clear()
        self.wait(rest)

    def _as_picked_up(self, errand: Errand) -> list[Thing]:
        taken = errand.take[: len(errand.put)]
        return [*taken, *(self._in_lap(errand.seat, thing) for thing in errand.put[len(taken) :])]

    def _in_lap(self, seat: int, thing: Thing) -> Thing:
        chair = self.chairs[seat]
        return Thing(thing.kind, thing.look, *chair.lap, chair.turn, lift=1.0)


def _open_camera(reel: Reel, faces: Faces, setting: Setting, speed: float | None) -> "Camera":
    from companion.demo.camera import TableCamera
    from companion.demo.painter import Painter

    return TableCamera(reel, Painter(faces, setting), speed)
