"""One moment at the simulated table, and a stretch of film that leads from one moment to another."""

import math
from dataclasses import dataclass, replace

from companion.demo.things import CARD_LENGTH, HEIGHT, WIDTH, Point, Thing, between
from vision.facts import Quad
from vision.layout import WHOLE

FRAMES_A_SECOND = 10
"""As `hardware.camera` has it, which cannot be imported without OpenCV."""
SLANTED: Quad = ((0.15, 0.1), (0.86, 0.07), (0.985, 0.94), (0.02, 0.96))
"""The table's corners as a camera on an arm at the near side sees them."""


@dataclass(frozen=True, slots=True)
class Setting:
    """What stays the same all evening."""

    size: tuple[int, int] = (WIDTH, HEIGHT)
    """Of the camera's picture."""
    card_length: float = CARD_LENGTH
    cloth: str = "baize"
    corners: Quad = WHOLE
    """Where the table's corners are at first, as fractions of the picture."""
    softness: float = 0.0
    """The lens's blur, as a standard deviation in pixels."""
    noise: float = 1.5
    """The sensor's grain, as a standard deviation in grey levels."""


@dataclass(frozen=True, slots=True)
class Light:
    gain: float = 1.0
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)
    """Blue, green and red."""
    glare: tuple[float, float, float, float] | None = None
    """A lamp's reflection: its place in the picture, its radius over the width, and its strength up to 1."""
    shadow: tuple[float, float, float, float] | None = None
    """Somebody's shadow, given in the same way."""
    bands: tuple[float, float] | None = None
    """The depth and phase of the stripes that a flickering lamp makes on a rolling shutter."""


@dataclass(frozen=True, slots=True)
class DrawnArm:
    person: int
    shoulder: Point
    fingertips: Point
    holding: bool = False
    left: bool = False
    bare: bool = False
    """The sleeve ends at the elbow."""
    lift: float = 0.0
    """Of the hand, as a thing's."""
    smear: Point = (0.0, 0.0)
    """Of the hand, as a thing's."""
    shadow: Point | None = None
    """Under a broad lamp to one side: pixels by which a soft shadow falls right and down, at a lift of 1."""


@dataclass(frozen=True, slots=True)
class Scene:
    lying: tuple[Thing, ...] = ()
    """From the cloth upwards."""
    held: tuple[Thing, ...] = ()
    arms: tuple[DrawnArm, ...] = ()
    light: Light = Light()
    corners: Quad = WHOLE
    shake: Point = (0.0, 0.0)
    """How far the whole picture is shifted, as fractions of it."""


@dataclass(frozen=True, slots=True)
class Shot:
    """Each arm and held thing glides from where `start` has it to where the shot ends."""

    frames: int
    start: Scene
    held: tuple[Thing, ...] = ()
    arms: tuple[DrawnArm, ...] = ()

    def scene(self, frame: int) -> Scene:
        if not self.arms:
            return self.start
        share = (1 - math.cos(math.pi * (frame + 1) / self.frames)) / 2
        held = (on_its_way(a, b, share) for a, b in zip(self.start.held, self.held, strict=True))
        arms = (
            replace(b, fingertips=between(a.fingertips, b.fingertips, share))
            for a, b in zip(self.start.arms, self.arms, strict=True)
        )
        return replace(self.start, held=tuple(held), arms=tuple(arms))


def on_its_way(a: Thing, b: Thing, share: float, arc: float = 0.4) -> Thing:
    """`arc` is how much it is lifted half way."""
    x, y = between(a.place, b.place, share)
    turn = a.turn + ((b.turn - a.turn + 180) % 360 - 180) * share
    lift = a.lift + (b.lift - a.lift) * share + (arc * math.sin(math.pi * share) if a != b else 0)
    return replace(a if share < 0.5 else b, x=x, y=y, turn=turn, lift=lift)
